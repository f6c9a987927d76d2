// <kt-step>: one step of a lesson.

import { html, type PropertyDeclarations } from "lit";
import type { Scene } from "../../build/wasm.js";
import { ProseElement } from "./base.js";
import { applyAttributes } from "./changes.js";
import type { KtLessonElement } from "./lesson.js";

/** Prose, and in `set` the changes that lead to it from the previous step. With `reset` they start from the defaults. */
export class KtStepElement extends ProseElement {
  static override properties: PropertyDeclarations = { set: {}, reset: {} };

  /** This step's scene, given the previous step's. If `set` is invalid, shows why and returns `previousScene`. */
  applyTo(previousScene: Scene): Scene {
    let scene = previousScene;
    this.runReportingErrors(() => {
      scene = applyAttributes(previousScene, this);
    });
    return scene;
  }

  /** The lesson binds the figures, and reports when there is none. */
  protected override bindFigures(): void {
    this.runReportingErrors(() => this.configure());
    this.closest<KtLessonElement>("kt-lesson")?.validateSteps();
  }

  protected configure(): void {
    if (!this.closest("kt-lesson")) throw new Error("It must be inside a kt-lesson element.");
  }

  protected override render(): unknown {
    return html`<slot></slot>${this.renderError()}`;
  }
}
