// Held-out scores with a threshold to drag, the ROC curve, and Platt's calibration.

import { html, nothing } from "lit";
import type { ScoresView } from "../../../build/wasm.js";
import { getChartData } from "../../charts/chart.js";
import {
  buildScoresLayers,
  findOperatingPoint,
  formatArea,
  type ScoresLayers,
  scoresChart,
} from "../../charts/scores.js";
import { renderLinkButton } from "../../controls/inputs.js";
import type { ViewRequest } from "../../engine/protocol.js";
import { PlotCanvas } from "../../plot/plot-canvas.js";
import type { Figure } from "../../state/figure.js";
import { formatNumber, formatPercent, formatSum } from "../../text/format.js";
import { getSideNames } from "../../text/selection.js";
import type { Panel, PanelContent } from "../panel.js";
import { createArrowListener, renderHoldoutButton, renderSubmodelSelect, renderUnconvergedNotice } from "./controls.js";

/** The arrow key presses that cross the whole range of scores. */
const KEYBOARD_STEP_COUNT = 50;

export class ScoresPanel implements Panel {
  readonly plot: PlotCanvas<ScoresLayers>;
  private requestedThreshold = 0;

  constructor(private readonly figure: Figure) {
    const onPress = (position: number[]) => {
      const scale = this.plot.layers?.scale;
      if (!scale || position[1] > scale.frame.y + scale.frame.height) return undefined;
      const onDrag = (position: number[]) => this.setThreshold(scale.toData(position)[0]);
      onDrag(position);
      return onDrag;
    };
    this.plot = new PlotCanvas(figure, { pointer: { onPress } });
  }

  getRequests(): ViewRequest[] {
    return [{ name: "scores" }];
  }

  render(): PanelContent {
    const { figure } = this;
    const [text, view] = [scoresChart.getText(getChartData(figure)), figure.views.scores];
    if (!view) {
      const holdout = figure.results.model?.targets ? nothing : renderHoldoutButton(figure);
      const message = figure.results.getPlaceholderText("scores");
      return { ...text, body: html`<p>${message}</p><div class="row">${holdout}${renderSubmodelSelect(figure)}</div>` };
    }
    const [[low, high], threshold] = [view.scoreRange, this.getThreshold(view)];
    const [negative, positive] = getSideNames(figure.scene, view.classes, view.classCount);
    const [falsePositiveRate, truePositiveRate] = findOperatingPoint(view, threshold);
    const { slope, intercept, auc } = view.calibration;
    const rates = `${formatPercent(truePositiveRate)} of ${positive} (true positives) and ${formatPercent(falsePositiveRate)} of ${negative} (false positives)`;
    const logit = formatSum(
      [
        [slope, "\u2009f"],
        [intercept, ""],
      ],
      3,
    );
    const onKeyDown = createArrowListener(([across, up]) =>
      this.setThreshold(threshold + ((across + up) * (high - low)) / KEYBOARD_STEP_COUNT),
    );
    const body = html`${renderSubmodelSelect(figure)}${view.status === "unconverged" ? renderUnconvergedNotice() : nothing}
      <div class="chart scores-chart" tabindex="0" role="slider" aria-label="Threshold" aria-valuemin=${low} aria-valuemax=${high}
        aria-valuenow=${threshold} aria-valuetext="${formatNumber(threshold)}, exceeded by ${rates}" @keydown=${onKeyDown}>${this.plot.root}</div>
      <p class="search-readout">Above the <b class="threshold">threshold ${formatNumber(threshold)}</b> are ${rates}.
        ${threshold === 0 ? nothing : renderLinkButton("Back to 0", () => this.setThreshold(0))}</p>
      <p>The ROC curve tries every threshold. Its area, <b>${formatArea(auc)}</b>, is the chance that a random ${positive} point
        outscores a random point of ${negative}.</p>
      <p>Platt's S-shaped curve turns f into a probability: <span class="equation">P(${positive}) = 1 / (1 + exp(−(${logit})))</span></p>
      <p class="aside">Reliable probabilities lie on the diagonal. The curve is fitted to these same points, so the diagram is optimistic.</p>`;
    return { ...text, body };
  }

  draw(): void {
    const [data, view] = [getChartData(this.figure), this.figure.views.scores];
    const threshold = view ? this.getThreshold(view) : 0;
    const description = "The held-out scores of each class, their ROC curve and a reliability diagram";
    this.plot.draw(description, [view, threshold, data.scene], (size) => buildScoresLayers(data, size, threshold));
  }

  private getThreshold(view: ScoresView): number {
    const [low, high] = view.scoreRange;
    return Math.min(Math.max(this.requestedThreshold, low), high);
  }

  private setThreshold(threshold: number): void {
    this.requestedThreshold = Number(threshold.toPrecision(3));
    this.figure.requestUpdate();
  }
}
