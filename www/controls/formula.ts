// The kernel's formula, typeset with its current numbers. Each number can be dragged like its slider.

import { html, mathml, nothing, type TemplateResult } from "lit";
import { KERNELS } from "../../build/catalog.js";
import type { Figure } from "../state/figure.js";
import type { FullScene, Hyperparameter } from "../state/scene.js";
import { formatNumber } from "../text/format.js";
import { renderMath } from "../text/math.js";
import { getSliderModel, usesSigma } from "./slider.js";

/** The horizontal drag that covers a slider's whole range. */
const DRAG_RANGE_PX = 320;

/** The right-hand side, with a `{key}` for each number, and without factors of 1 and terms of 0. */
function getTemplate(scene: FullScene): string {
  if (scene.kernel === "formula") return scene.formula ?? "";
  if (scene.kernel === "phi") return "φ(x)·φ(y)";
  if (usesSigma(scene)) return "exp(−‖x − y‖^2 / (2 × {gamma}^2))";
  let template = KERNELS.find(({ name }) => name === scene.kernel)?.typeset ?? "";
  if (scene.gamma === 1) template = template.replace("{gamma} ", "");
  if (scene.coef0 === 0) template = template.replace(/ \+ {coef0}|{coef0} \+ /, "");
  return scene.coef0 < 0 ? template.replace("+ {coef0}", "− {coef0}") : template;
}

export function renderFormula(figure: Figure): TemplateResult | typeof nothing {
  const { scene } = figure;
  if (scene.hide?.includes("formula")) return nothing;
  const template = getTemplate(scene);
  const renderValue = (key: Hyperparameter) => {
    const value = getSliderModel(figure, key)?.displayedValue ?? 1;
    const text = formatNumber(template.includes(`− {${key}}`) ? -value : value, 6);
    const spacing =
      template.includes(`{${key}} `) && key === "gamma" ? mathml`<mspace width="0.17em"></mspace>` : nothing;
    return mathml`<mrow><mn data-key=${figure.isKeyEditable(key) ? key : nothing}>${text}</mn>${spacing}</mrow>`;
  };
  const slots = Object.fromEntries(figure.hyperparameters.map((key) => [key, renderValue(key)]));
  const secondArgument = scene.notation?.includes("prime") ? "x′" : scene.notation?.includes("z") ? "z" : "y";
  const onPointerDown = (event: PointerEvent) => startValueDrag(figure, event);
  return html`<div class="formula" part="formula" @pointerdown=${onPointerDown}>
    ${renderMath(`K(x, y) = ${template}`, slots, secondArgument)}
  </div>`;
}

function startValueDrag(figure: Figure, event: PointerEvent): void {
  const key = (event.target as Element).getAttribute("data-key") as Hyperparameter | null;
  const start = key && getSliderModel(figure, key);
  if (!start || event.button !== 0) return;
  // The container captures the pointer, because the number is left out when it reaches 0 or 1.
  const container = event.currentTarget as HTMLElement;
  container.setPointerCapture(event.pointerId);
  container.onpointermove = ({ clientX }) => {
    const { min, max, step } = start;
    const position = Math.min(
      Math.max(start.position + ((clientX - event.clientX) / DRAG_RANGE_PX) * (max - min), min),
      max,
    );
    const snapped = step === "any" ? position : Number((Math.round(position / step) * step).toFixed(3));
    getSliderModel(figure, key)?.setPosition(snapped);
  };
  container.onlostpointercapture = () => {
    container.onpointermove = null;
    figure.endGesture();
  };
}
