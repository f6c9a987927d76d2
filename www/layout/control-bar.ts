// The controls under the plots: the data, the kernel with its formula, and the sliders.

import { html, nothing, type TemplateResult } from "lit";
import type { Scene } from "../../build/wasm.js";
import { renderFormula } from "../controls/formula.js";
import { renderLinkButton } from "../controls/inputs.js";
import { renderKernelInput, renderKernelPicker } from "../controls/kernel-picker.js";
import { getValueLabel } from "../controls/labels.js";
import type { MenuController } from "../controls/menu.js";
import { renderPresetPicker } from "../controls/preset-picker.js";
import { renderControl } from "../controls/scene-controls.js";
import type { Figure } from "../state/figure.js";
import type { FullScene } from "../state/scene.js";
import { renderHistoryButtons } from "./toolbar.js";
import { renderToolButtons, type ToolName } from "./tools.js";

type Key = keyof Scene;

/** The perceptrons' `epochs` is rarely moved, so it is in the Learner tool. */
const LEARNER_SLIDERS: Record<FullScene["learner"], Key[]> = {
  perceptron: [],
  averaged: [],
  svm: ["c"],
  svr: ["c", "epsilon"],
  ridge: ["ridge"],
  gp: ["ridge"],
};

/** Keys that have a control of their own here whenever they have an effect. */
const KEYS_WITH_OWN_CONTROL: Key[] = ["preset", "kernel", "gamma", "degree", "coef0", "c", "epsilon", "ridge"];

export function renderControlBar(
  figure: Figure,
  menus: MenuController,
  openTool: (name: ToolName) => void,
): TemplateResult | typeof nothing {
  const { controls, learner } = figure.scene;
  // An author who lists the controls gets each of them here, with no tools to open.
  const listedKeys = Array.isArray(controls) ? controls.filter((key) => !KEYS_WITH_OWN_CONTROL.includes(key)) : [];
  const sliders = [...figure.hyperparameters, ...LEARNER_SLIDERS[learner], ...listedKeys]
    .map((key) => renderControl(figure, key))
    .filter((control) => control !== nothing);
  const hasTools = figure.isKeyEditable("drawer");
  const presets = renderPresetPicker(figure, menus, hasTools ? renderToolButtons(figure, "data", openTool) : nothing);
  const [picker, input, formula] = [renderKernelPicker(figure), renderKernelInput(figure), renderFormula(figure)];
  const hasKernelGroup = [picker, input, formula].some((part) => part !== nothing);
  if (controls === "none" && !hasKernelGroup) return nothing;

  const learnerLink = hasTools ? renderLinkButton(getValueLabel(learner), () => openTool("learner")) : nothing;
  const kernelLabel = html`<div class="group-label"><span>Kernel</span>${hasTools ? html`<span>Learner: ${learnerLink}</span>` : nothing}</div>`;
  return html`<div class="control-bar ${controls === "none" ? "static" : ""}" part="controls">
    ${presets === nothing ? nothing : html`<div class="data-group"><div class="group-label">Data</div>${presets}</div>`}
    ${hasKernelGroup ? html`<div class="kernel-group">${picker === nothing ? nothing : kernelLabel}${picker}${input}${formula}</div>` : nothing}
    ${sliders.length > 0 || picker !== nothing ? html`<div class="slider-group">${sliders}</div>` : nothing}
    ${hasTools || controls === "none" ? nothing : renderHistoryButtons(figure)}
  </div>`;
}
