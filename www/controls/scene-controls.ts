// The control for each scene key.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { KEYS, LEARNERS } from "../../build/catalog.js";
import type { Scene } from "../../build/wasm.js";
import type { DraftKey, Figure } from "../state/figure.js";
import { getAxisName } from "../text/format.js";
import { renderError } from "./errors.js";
import { renderHoldoutControl } from "./holdout.js";
import {
  getInput,
  type Option,
  renderCheckbox,
  renderField,
  renderLinkButton,
  renderSegments,
  renderSelect,
} from "./inputs.js";
import { getValueLabel, KEY_LABELS } from "./labels.js";
import { renderSlider } from "./slider.js";

type Key = keyof Scene;

/** Options whose labels add up to more characters than this are a select, not segments. */
const MAX_SEGMENTS_LENGTH = 22;

/** Nothing, where the author has not allowed `key` or it has no generic control. */
export function renderControl(figure: Figure, key: Key): TemplateResult | typeof nothing {
  const label = KEY_LABELS[key];
  if (!label || !figure.isKeyEditable(key)) return nothing;
  if (key === "holdout") return renderHoldoutControl(figure);
  if (KEYS[key].slider && key !== "shuffle") return renderSlider(figure, key);
  return html`<div class="control">${renderChoice(figure, key, label)}${renderError(figure, key)}</div>`;
}

/** The learners that suit the scene's labels or targets. */
export function listLearners(figure: Figure): readonly string[] {
  return figure.dataShape.classCount === 0 ? LEARNERS.regression : LEARNERS.classification;
}

function renderChoice(figure: Figure, key: Key, label: string): TemplateResult {
  const value = figure.scene[key];
  const setValue = (value: unknown) => figure.change({ [key]: value });
  if (key === "shuffle") return renderCheckbox(label, Boolean(value), (isChecked) => setValue(Number(isChecked)));
  if (KEYS[key].flag) return renderCheckbox(label, Boolean(value), setValue);
  if (key === "plane") return renderPlanePicker(figure);
  const values = key === "learner" ? listLearners(figure) : (KEYS[key].words ?? []);
  const options = values.map((value): Option<unknown> => [value, getValueLabel(value)]);
  const isLong = options.map(([, text]) => text).join("").length > MAX_SEGMENTS_LENGTH;
  return renderField(label, (isLong ? renderSelect : renderSegments)(label, options, value, setValue));
}

function renderPlanePicker(figure: Figure): TemplateResult {
  const { scene } = figure;
  const { featureCount } = figure.dataShape;
  const pair = Array.isArray(scene.plane) ? scene.plane : undefined;
  const features = Array.from(
    { length: featureCount },
    (_, i): Option<number> => [i, getAxisName(scene, i, featureCount)],
  );
  // Choosing the other axis's feature swaps the two.
  const renderAxis = (name: string, axis: number) =>
    pair &&
    renderField(
      name,
      renderSelect(`${name} feature of the plane`, features, pair[axis], (index) => {
        const plane = [index, pair[1 - axis] === index ? pair[axis] : pair[1 - axis]];
        figure.change({ plane: JSON.stringify(axis ? plane.reverse() : plane) });
      }),
    );
  const modes: Option<boolean>[] = [
    [false, "principal components"],
    [true, "two features"],
  ];
  const setMode = (isPair: boolean) => figure.change({ plane: isPair ? "[0,1]" : undefined });
  return html`<div class="stack">${renderField("Plane", renderSelect("Plane", modes, Boolean(pair), setMode))}
    ${renderAxis("Horizontal", 0)}${renderAxis("Vertical", 1)}</div>`;
}

/** A text input for `formula` or `phi`, with its error. Rejected text stays in it until it is fixed or discarded. */
export function renderMathInput(figure: Figure, key: DraftKey, name: string, placeholder = ""): TemplateResult {
  const draft = figure.getDraft(key);
  const discardButton = draft === undefined ? undefined : renderLinkButton("Discard", () => figure.discardDraft(key));
  return html`<div class="control math-input">
    <input type="text" aria-label=${name} aria-invalid=${draft !== undefined} placeholder=${placeholder}
      spellcheck="false" autocapitalize="off" autocomplete="off" ?readonly=${!figure.isKeyEditable(key)}
      .value=${live(draft ?? figure.scene[key] ?? "")}
      @input=${(event: Event) => figure.setDraft(key, getInput(event).value)} @change=${() => figure.endGesture()}>
    ${renderError(figure, key, discardButton)}
  </div>`;
}
