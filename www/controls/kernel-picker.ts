// The choice of kernel, and the text input of a typed one.

import { html, nothing, type TemplateResult } from "lit";
import { KERNELS } from "../../build/catalog.js";
import type { Figure } from "../state/figure.js";
import { renderError } from "./errors.js";
import { type Option, renderSegments, renderSelect } from "./inputs.js";
import { renderMathInput } from "./scene-controls.js";

/** The others are under "more". */
const SEGMENT_COUNT = 3;

const INITIAL_FORMULA = "exp(-gamma * norm(x - y)^2)";
const INITIAL_FEATURE_MAP = "(x1, x2, x1^2 + x2^2)";

export function renderKernelPicker(figure: Figure): TemplateResult | typeof nothing {
  if (!figure.isKeyEditable("kernel")) return nothing;
  const { kernel, formula = INITIAL_FORMULA, phi = INITIAL_FEATURE_MAP } = figure.scene;
  const options = KERNELS.map(({ name, label }): Option<string> => [name, label]);
  const setKernel = (kernel: string) =>
    figure.change({ kernel, ...(kernel === "formula" && { formula }), ...(kernel === "phi" && { phi }) });
  const otherKernels = renderSelect("More kernels", options.slice(SEGMENT_COUNT), kernel, setKernel, "more");
  return html`<div class="control kernel-picker">
    ${renderSegments("Kernel", options.slice(0, SEGMENT_COUNT), kernel, setKernel, otherKernels)}${renderError(figure, "kernel")}
  </div>`;
}

export function renderKernelInput(figure: Figure): TemplateResult | typeof nothing {
  const { kernel } = figure.scene;
  if (kernel === "formula" && figure.isKeyEditable("formula"))
    return renderMathInput(figure, "formula", "Formula for K(x, y)");
  if (kernel === "phi" && figure.isKeyEditable("phi"))
    return renderMathInput(figure, "phi", "The kernel's feature map φ(x)");
  return nothing;
}
