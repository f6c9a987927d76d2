// Cancels and resumes a view that fills in over time. The engine keeps the finished part.

import { html } from "lit";
import type { Scene } from "../../../build/wasm.js";
import { renderButton } from "../../controls/inputs.js";
import { isDeepEqual } from "../../state/equality.js";
import type { Figure } from "../../state/figure.js";

export class SearchPause<View> {
  private paused?: { view: View; scene: Scene };

  /** `getVariedKeys` names the keys that the search itself varies, on which it does not depend. */
  constructor(
    private readonly figure: Figure,
    private readonly getVariedKeys: (view: View) => readonly string[],
  ) {}

  /** The view as it was when the reader cancelled. A change to any other key starts a new search. */
  getPausedView(): View | undefined {
    if (this.paused && !isDeepEqual(this.paused.scene, this.selectFixedKeys(this.paused.view))) this.paused = undefined;
    return this.paused?.view;
  }

  /** A progress bar and its button, while fewer than `totalCount` steps are done. */
  render(view: View, doneCount: number, totalCount: number, noun: string): unknown {
    if (doneCount >= totalCount) return undefined;
    const toggle = () => {
      this.paused = this.paused ? undefined : { view, scene: this.selectFixedKeys(view) };
      this.figure.requestUpdate();
    };
    const action = this.paused ? "Resume" : "Cancel";
    return html`<div class="row search-progress">
      <progress aria-label="Progress of the ${noun}" max=${totalCount} value=${doneCount}></progress>
      ${renderButton(action, toggle, { name: `${action} the ${noun}` })}
    </div>`;
  }

  private selectFixedKeys(view: View): Scene {
    const variedKeys = this.getVariedKeys(view);
    return Object.fromEntries(Object.entries(this.figure.explicitScene).filter(([key]) => !variedKeys.includes(key)));
  }
}
