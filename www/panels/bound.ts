// Why training stopped, with the convergence theorem's bound beside the number of updates made.

import { html, nothing, type TemplateResult } from "lit";
import type { ViewRequest } from "../engine/protocol.js";
import type { Figure } from "../state/figure.js";
import { formatCount, formatInteger, formatNumber, formatTuple } from "../text/format.js";
import type { Panel, PanelContent } from "./panel.js";
import { renderSubmodelSelect } from "./selection/controls.js";

const STOP_REASONS = {
  converged: "Converged: the last epoch made no mistake.",
  epochs: "Not converged: the last epoch still made mistakes.",
  step: "Paused partway through the run.",
};
const MAX_LISTED_FEATURES = 3;

export class BoundPanel implements Panel {
  constructor(private readonly figure: Figure) {}

  getRequests(): ViewRequest[] {
    return this.isPerceptron ? [{ name: "bound" }] : [];
  }

  render(): PanelContent {
    const { model, summary } = this.figure.results;
    if (!model || !summary) return { body: html`<p>${this.figure.results.getPlaceholderText("bound")}</p>` };
    if (!this.isPerceptron) {
      const reason =
        model.stop === "converged"
          ? "This learner solves one optimization problem, and has solved it."
          : "The solver ran out of iterations. A smaller C needs fewer.";
      return { body: html`<p><b>${reason}</b> The bound on updates is a theorem about the perceptron.</p>` };
    }
    const [conflictIndex] = summary.conflicts;
    // With more than two classes, the theorem is about one binary model.
    const { stop } = model.models?.[this.figure.scene.submodel ?? 0] ?? model;
    return {
      body: html`${renderSubmodelSelect(this.figure)}<p><b>${STOP_REASONS[stop]}</b></p>
        ${conflictIndex === undefined ? nothing : renderConflict(conflictIndex, model.points[conflictIndex])}
        ${this.renderTheorem((model.counts ?? []).reduce((sum, count) => sum + count, 0))}`,
    };
  }

  private get isPerceptron(): boolean {
    return ["perceptron", "averaged"].includes(this.figure.scene.learner);
  }

  private renderTheorem(updateCount: number): TemplateResult {
    const { views, results } = this.figure;
    if (!views.bound) return html`<p>${results.getPlaceholderText("bound", "Looking for the widest margin…")}</p>`;
    if (!views.bound.found) {
      return html`<p>No usable margin was found, so the convergence theorem promises nothing here.
        The perceptron has made ${formatCount(updateCount, "update")}.</p>`;
    }
    const { radius, margin, bound, widest } = views.bound.found;
    const maxUpdates = bound < 1e6 ? formatInteger(Math.floor(bound)) : formatNumber(bound);
    return html`<p class="large">${formatInteger(updateCount)} of at most ${maxUpdates} updates</p>
      <div class="bound-bar" aria-hidden="true"><div .style=${`width: ${Math.min(100, (100 * updateCount) / bound)}%`}></div></div>
      <p>In feature space, every point lies within R = ${formatNumber(radius, 4)} of the origin, and a hyperplane through
        the origin separates the classes with a margin of ${widest ? "" : "at least "}${formatNumber(margin, 4)}.</p>
      <p>So in any order, the perceptron makes at most (R / margin)² = ${formatNumber(bound, 4)} updates.</p>`;
  }
}

function renderConflict(index: number, coordinates: number[]): TemplateResult {
  const name =
    coordinates.length <= MAX_LISTED_FEATURES ? `The point ${formatTuple(coordinates)}` : `Point ${index + 1}`;
  return html`<p>${name} carries two labels. No f can get both right, so no number of epochs can help.</p>`;
}
