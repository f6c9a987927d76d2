// Step through: the perceptron's run, one visit at a time.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Steps } from "../../../build/wasm.js";
import { buildTimeline, describeTimeline } from "../../charts/steps.js";
import { getInput, renderButton, renderDisclosure, renderLinkButton } from "../../controls/inputs.js";
import { renderControl } from "../../controls/scene-controls.js";
import type { ViewRequest } from "../../engine/protocol.js";
import { PlotCanvas } from "../../plot/plot-canvas.js";
import type { Figure } from "../../state/figure.js";
import { formatMonomial, formatSum } from "../../text/format.js";
import type { Panel, PanelContent } from "../panel.js";
import { renderSubmodelSelect } from "../selection/controls.js";
import { CountsTable } from "./counts-table.js";
import { StepPlayer } from "./player.js";
import { renderVisit } from "./visit.js";

const TIE_RULES = { update: "is a mistake", positive: "means +1", negative: "means −1" };

export class StepsPanel implements Panel {
  readonly plot: PlotCanvas;
  private readonly countsTable: CountsTable;
  private readonly player: StepPlayer;

  constructor(private readonly figure: Figure) {
    this.plot = new PlotCanvas(figure);
    this.countsTable = new CountsTable(figure);
    this.player = new StepPlayer(figure, () => this.plot.root.isConnected);
  }

  getRequests(): ViewRequest[] {
    return [{ name: "steps" }];
  }

  render(): PanelContent {
    const { figure } = this;
    const { steps } = figure.views;
    if (!steps) return { body: this.renderPlaceholder() };
    const { visit, total } = steps;
    // The scene is ahead of the engine when the reader clicks quickly.
    const step = Math.min(figure.scene.step ?? total, total);
    const canStep = figure.isKeyEditable("step");
    const start = html`<p>No visits yet: every count is 0, so f = 0 everywhere. At each visit, the points that were
      mistakes before vote on the visited point's label.</p>`;
    return {
      body: html`${renderSubmodelSelect(figure)}${canStep ? this.renderTransport(step, total) : nothing}
        <div class="timeline">${this.plot.root}${canStep ? this.renderScrubber(step, total) : nothing}</div>
        <div class="visit stack">${visit ? renderVisit(visit, total, figure) : start}</div>
        <div role="status" class="visually-hidden">${this.player.isPlaying ? "" : describeVisit(steps)}</div>
        ${this.renderExpansion(steps)}
        ${steps.epochs.length > 0 ? renderDisclosure("Table of counts", this.countsTable.render(steps)) : nothing}
        ${renderDisclosure("More steps and conventions", [canStep ? this.renderJumps(step, steps) : nothing, this.renderConventions()])}`,
    };
  }

  draw(): void {
    const { palette, views } = this.figure;
    const { steps } = views;
    if (steps) this.plot.draw(describeTimeline(steps), [steps], (size) => buildTimeline(steps, size, palette));
  }

  private renderPlaceholder(): TemplateResult {
    const { figure } = this;
    const isOtherLearner = !["perceptron", "averaged"].includes(figure.scene.learner);
    const canSwitch = isOtherLearner && figure.dataShape.classCount > 0 && figure.isKeyEditable("learner");
    return html`<p>${figure.results.getPlaceholderText("steps")}
      ${canSwitch ? renderLinkButton("Use the perceptron", () => figure.change({ learner: "perceptron" })) : nothing}</p>`;
  }

  private renderTransport(step: number, total: number): TemplateResult {
    const { player } = this;
    const togglePlayback = () => (player.isPlaying ? player.pause() : player.play());
    return html`<div class="transport" role="group" aria-label="Visits">
      ${this.renderSeekButton("Back", step - 1, step > 0, "Back one visit")}
      ${renderButton(player.isPlaying ? "Pause" : "Play", togglePlayback, { isEnabled: total > 0, variant: "primary" })}
      ${this.renderSeekButton("Next", step + 1, step < total, "Next visit")}
    </div>`;
  }

  private renderScrubber(step: number, total: number): TemplateResult {
    return html`<input type="range" min="0" max=${total} .value=${live(String(step))} aria-label="Visit (step)"
      @input=${(event: Event) => this.player.seek(getInput(event).valueAsNumber)} @change=${() => this.player.pause()}>`;
  }

  private renderJumps(step: number, { total, epochLength, next }: Steps): TemplateResult {
    return html`<div class="row">
      ${this.renderSeekButton("Start", 0, step > 0)}
      ${this.renderSeekButton("Next mistake", next ?? total, next !== undefined)}
      ${this.renderSeekButton("Next epoch", (Math.floor(step / epochLength) + 1) * epochLength, step < total)}
      ${this.renderSeekButton("End", total, step < total)}
    </div>`;
  }

  private renderSeekButton(label: string, destination: number, isEnabled: boolean, name?: string): TemplateResult {
    const seek = () => {
      this.player.seek(destination);
      if (this.player.isPlaying) this.player.pause();
    };
    return renderButton(label, seek, { isEnabled, name });
  }

  private renderExpansion({ expansion }: Steps): TemplateResult | typeof nothing {
    if (!expansion) return nothing;
    const { scene, dataShape } = this.figure;
    const terms = expansion.map(({ coefficient, powers }): [number, string] => {
      return [coefficient, formatMonomial(powers, dataShape.featureCount)];
    });
    return html`<p class="expansion">f(x) = ${formatSum(terms)}${scene.standardize ? " (in standardized units)" : ""}</p>`;
  }

  private renderConventions(): unknown {
    const { figure } = this;
    const { controls, tie, bias, shuffle } = figure.scene;
    if (controls === "all") return (["tie", "bias", "shuffle"] as const).map((key) => renderControl(figure, key));
    const order = shuffle ? "each epoch is shuffled" : "every epoch has the same order";
    return html`<p class="aside">A score of 0 ${TIE_RULES[tie]}; there is ${bias ? "a" : "no"} bias; ${order}.</p>`;
  }
}

/** For a screen reader. */
function describeVisit({ visit }: Steps): string {
  if (!visit) return "No visits yet.";
  return `Visit ${visit.step}: point ${visit.point + 1} is ${visit.mistake ? "a mistake" : "right"}.`;
}
