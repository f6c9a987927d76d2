// The score on the training points beside that on the held-out ones: confusion matrices, or the regression's errors.

import { sum } from "d3-array";
import { html, nothing } from "lit";
import type { Model, Summary } from "../../../build/wasm.js";
import { getChartData } from "../../charts/chart.js";
import { predictionChart } from "../../charts/predictions.js";
import { renderControl } from "../../controls/scene-controls.js";
import type { ViewRequest } from "../../engine/protocol.js";
import { renderSwatch } from "../../layout/rich-text.js";
import { getClassLegend } from "../../marks/legend.js";
import { PlotCanvas } from "../../plot/plot-canvas.js";
import type { Figure } from "../../state/figure.js";
import { formatNumber, formatPercent, getClassNames } from "../../text/format.js";
import type { Panel, PanelContent } from "../panel.js";
import { renderChartLegend, renderUnconvergedNotice } from "./controls.js";

const SPLIT_NAMES = ["training", "held out"];
/** With more classes, a column is headed by its class's symbol alone. */
const MAX_NAMED_COLUMNS = 3;

export class ConfusionPanel implements Panel {
  private readonly canvas: PlotCanvas;

  constructor(private readonly figure: Figure) {
    this.canvas = new PlotCanvas(figure);
  }

  get plot(): PlotCanvas | undefined {
    return this.figure.results.summary?.task === "regression" ? this.canvas : undefined;
  }

  getRequests(): ViewRequest[] {
    return [];
  }

  render(): PanelContent {
    const { figure, plot } = this;
    const { model, summary } = figure.results;
    const legend = plot && predictionChart.getText(getChartData(figure)).legend;
    const body = html`<div class="stack">${renderControl(figure, "holdout")}${renderControl(figure, "standardize")}</div>
      ${summary?.isSolved === false ? renderUnconvergedNotice() : nothing}
      ${model && summary ? (plot ? renderErrors(model, plot) : this.renderMatrices(model, summary)) : nothing}
      ${renderChartLegend(figure, legend)}
      <p class="aside">The learner never sees the held-out points, so only they tell how it will do on new data.</p>`;
    return { body, legend, isLegendInBody: true };
  }

  draw(): void {
    const data = getChartData(this.figure);
    this.plot?.draw("Each point's prediction against its target", [data.summary], (size) =>
      predictionChart.buildLayers(data, size),
    );
  }

  private renderMatrices({ accuracy, holdoutAccuracy }: Model, { confusion }: Summary): unknown {
    const sections = [accuracy, holdoutAccuracy].map((score, split) => {
      if (score === null) return nothing;
      return html`<div class="stack"><p><span class="large">${formatPercent(score)}</span> ${SPLIT_NAMES[split]}</p>
        ${this.renderMatrix(`Confusion, ${SPLIT_NAMES[split]}`, confusion[split])}</div>`;
    });
    // The held-out matrix is the one to read, so it comes first.
    return html`<div class="confusion-matrices">${sections.toReversed()}</div>`;
  }

  /** `counts` has a row for each true class, a column for each predicted class, and a last column of ties. */
  private renderMatrix(name: string, counts: number[][]): unknown {
    const { scene, palette } = this.figure;
    const classCount = counts.length;
    const classes = getClassLegend(getClassNames(scene, classCount), palette);
    const columnCount = classCount + Number(counts.some((row) => row[classCount] > 0));
    const isCompact = classCount > MAX_NAMED_COLUMNS;
    const columns = classes.map(
      (item) =>
        html`<th scope="col" title=${item.label}>${renderSwatch(item)}<span class=${isCompact ? "visually-hidden" : ""}>${item.label}</span></th>`,
    );
    const rows = counts.map((row, trueClass) => {
      const total = sum(row);
      const cells = row.slice(0, columnCount).map((count, predictedClass) => {
        const kind = count === 0 ? "empty" : predictedClass === trueClass ? "correct" : "mistaken";
        return html`<td class=${kind} .style=${`--fraction: ${Math.sqrt(count / total) || 0}`}>${count}</td>`;
      });
      const item = classes[trueClass];
      return html`<tr><th scope="row" title=${item.label}>${renderSwatch(item)}${item.label}</th>${cells}</tr>`;
    });
    return html`<div class="scroll" tabindex="0" role="group" aria-label=${name}>
      <table class="confusion ${isCompact ? "compact" : ""}" aria-label=${name}>
        <thead>
          <tr><th scope="col" rowspan="2" class="axis">true</th><th scope="colgroup" colspan=${columnCount} class="axis">predicted</th></tr>
          <tr>${columns}${columnCount > classCount ? html`<th scope="col">f = 0</th>` : nothing}</tr>
        </thead>
        <tbody>${rows}</tbody>
      </table></div>`;
  }
}

function renderErrors({ rmse, holdoutRmse }: Model, plot: PlotCanvas): unknown {
  const scores = [rmse, holdoutRmse].map((score, split) =>
    score === null
      ? nothing
      : html`<p><span class="large">${formatNumber(score)}</span> RMSE, ${SPLIT_NAMES[split]}</p>`,
  );
  return html`<div>${scores.toReversed()}</div><div class="chart prediction-chart">${plot.root}</div>`;
}
