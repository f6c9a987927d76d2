// The choice of learner, its conventions, and a pinned model to compare with.

import { html, nothing, type TemplateResult } from "lit";
import { renderError } from "../controls/errors.js";
import { renderButton, renderDisclosure } from "../controls/inputs.js";
import { getValueLabel } from "../controls/labels.js";
import { listLearners, renderControl } from "../controls/scene-controls.js";
import type { Figure } from "../state/figure.js";
import { type FullScene, withSceneHandle } from "../state/scene.js";
import type { Panel, PanelContent } from "./panel.js";

const DESCRIPTIONS: Record<FullScene["learner"], string> = {
  perceptron: `It visits each point in turn, and adds those that it gets wrong to f. One sweep through the points is an
    epoch. Its boundary jumps as a slider moves, because one changed mistake alters every later step.`,
  averaged: "The perceptron's run, but f is the average of every state along the way, which steadies it on noisy data.",
  svm: `The support vector machine finds the widest margin; the thin lines are f = ±1. The slider C is the cost of each
    point inside the margin.`,
  svr: "It fits the simplest f that keeps the points within a tube of ±ε. The slider C is the cost of each point outside it.",
  ridge: "Least squares in the feature space. The slider ridge penalizes large weights, which smooths f.",
  gp: "Kernel ridge's f, with its uncertainty: low near the data, and high far from it. The slider sets the noise variance.",
};

export class LearnerPanel implements Panel {
  constructor(private readonly figure: Figure) {}

  getRequests(): [] {
    return [];
  }

  render(): PanelContent {
    const { figure } = this;
    const { learner } = figure.scene;
    const isPerceptron = learner === "perceptron" || learner === "averaged";
    const isMulticlass = figure.dataShape.classCount > 2;
    const conventions = (["tie", "bias", "shuffle"] as const).map((key) => renderControl(figure, key));
    return {
      body: html`${this.renderLearners()}
        <p class="aside">${DESCRIPTIONS[learner]}</p>
        ${isPerceptron ? renderControl(figure, "epochs") : nothing}
        ${isMulticlass ? renderControl(figure, "multiclass") : nothing}
        ${renderControl(figure, "terms")}${renderControl(figure, "standardize")}
        ${isPerceptron ? renderDisclosure("Match a textbook's conventions", conventions) : nothing}
        ${this.renderPin()}`,
    };
  }

  private renderLearners(): TemplateResult | typeof nothing {
    const { figure } = this;
    if (!figure.isKeyEditable("learner")) return nothing;
    const renderLearner = (learner: string) =>
      html`<button aria-pressed=${learner === figure.scene.learner} @click=${() => figure.change({ learner })}>${getValueLabel(learner)}</button>`;
    return html`<div class="row chips" role="group" aria-label="Choice of learner">${listLearners(figure).map(renderLearner)}</div>
      ${renderError(figure, "learner")}`;
  }

  private renderPin(): TemplateResult | typeof nothing {
    const { figure } = this;
    if (!figure.isKeyEditable("pin")) return nothing;
    const pin = () => figure.change({ pin: withSceneHandle(figure.explicitScene, (handle) => handle.toPin()) });
    return html`<div class="row">
        ${renderButton("Pin this boundary", pin)}${figure.scene.pin ? renderButton("Unpin", () => figure.change({ pin: undefined })) : nothing}
      </div>
      <p class="aside">A pinned boundary stays on the plot in grey, to compare with another kernel or learner.</p>
      ${renderError(figure, "pin")}`;
  }
}
