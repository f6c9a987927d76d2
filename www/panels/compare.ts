// The Compare tool: sets `compare` to several values of one key.

import { html, nothing } from "lit";
import { KEYS } from "../../build/catalog.js";
import type { Scene } from "../../build/wasm.js";
import { renderError } from "../controls/errors.js";
import { getInput, type Option, renderField, renderSegments } from "../controls/inputs.js";
import { getKeyLabel } from "../controls/labels.js";
import { listLearners } from "../controls/scene-controls.js";
import type { ViewRequest } from "../engine/protocol.js";
import type { Figure } from "../state/figure.js";
import { parseLink } from "../state/scene.js";
import type { Panel, PanelContent } from "./panel.js";

type Key = keyof Scene;

const LEARNER_KEYS: Record<NonNullable<Scene["learner"]>, Key[]> = {
  perceptron: ["epochs"],
  averaged: ["epochs"],
  svm: ["c"],
  svr: ["c", "epsilon"],
  gp: ["ridge"],
  ridge: ["ridge"],
};

export class ComparePanel implements Panel {
  /** Text that was rejected stays in the box until the comparison changes. */
  private draft?: { text: string; compare: Scene["compare"] };

  constructor(private readonly figure: Figure) {}

  getRequests(): ViewRequest[] {
    return [];
  }

  render(): PanelContent {
    const { scene, hyperparameters } = this.figure;
    const current = this.findComparedKey();
    const keys: Key[] = [...hyperparameters, ...LEARNER_KEYS[scene.learner], "kernel", "learner"];
    const options = [...new Set(current ? [...keys, current.key] : keys)].map(
      (key): Option<Key> => [key, key === "kernel" || key === "learner" ? key : getKeyLabel(key)],
    );
    const choose = (key: Key) => this.setValues(key, this.suggestValues(key).join(", "));
    const text = this.draft && this.draft.compare === scene.compare ? this.draft.text : current?.values.join(", ");
    const valuesInput =
      current &&
      html`<input type="text" aria-label="Values to compare" spellcheck="false" autocapitalize="off" .value=${text ?? ""}
        @change=${(event: Event) => this.setValues(current.key, getInput(event).value)}>`;
    return {
      body: html`<p>Train one model for each value, and see them side by side. Every other control moves them all.</p>
        ${renderSegments("What to vary", options, current?.key, choose)}
        ${valuesInput ? renderField("Values", valuesInput) : nothing}${renderError(this.figure, "compare")}`,
    };
  }

  /** The key and its values, if every entry of `compare` sets that key alone. */
  private findComparedKey(): { key: Key; values: string[] } | undefined {
    const { scene, isLoaded } = this.figure;
    const changes = isLoaded ? (scene.compare ?? []).map((link) => Object.entries(parseLink(link))) : [];
    const key = changes[0]?.[0]?.[0] as Key | undefined;
    if (!key || changes.some((entries) => entries.length !== 1 || entries[0][0] !== key)) return undefined;
    return { key, values: changes.map(([[, value]]) => String(value)) };
  }

  private suggestValues(key: Key): readonly (string | number)[] {
    if (key === "kernel") return ["linear", "polynomial", "rbf"];
    if (key === "learner")
      return listLearners(this.figure)
        .filter((name) => name !== "averaged")
        .slice(0, 3);
    const fixed = { degree: [1, 2, 5], coef0: [0, 1, 4], epochs: [1, 5, 60], epsilon: [0.02, 0.1, 0.4] }[key as string];
    const [min, max] = KEYS[key].slider?.range ?? [];
    const value = Math.min(Math.max(this.figure.scene[key] as number, 10 * min), max / 10);
    return fixed ?? [0.1, 1, 10].map((factor) => Number((value * factor).toPrecision(3)));
  }

  private setValues(key: Key, text: string): void {
    const compare = text.match(/[^\s,;]+/g)?.map((value) => `${key}=${encodeURIComponent(value)}`);
    this.draft = this.figure.change({ compare }) ? undefined : { text, compare: this.figure.scene.compare };
  }
}
