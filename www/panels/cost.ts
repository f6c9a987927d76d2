// Why the trick pays: the explicit feature count beside the cost of one kernel call, as dimension and degree grow.

import { html, nothing } from "lit";
import { getChartData } from "../charts/chart.js";
import { costChart } from "../charts/cost.js";
import { renderButton } from "../controls/inputs.js";
import { renderControl } from "../controls/scene-controls.js";
import type { ViewRequest } from "../engine/protocol.js";
import { toPlainText } from "../marks/text.js";
import { PlotCanvas } from "../plot/plot-canvas.js";
import type { Figure } from "../state/figure.js";
import type { Panel, PanelContent } from "./panel.js";

export class CostPanel implements Panel {
  readonly plot: PlotCanvas;

  constructor(private readonly figure: Figure) {
    this.plot = new PlotCanvas(figure);
  }

  getRequests(): ViewRequest[] {
    return [{ name: "cost" }];
  }

  render(): PanelContent {
    const { figure } = this;
    const { scene } = figure;
    const canSetDimensions = !scene.points && figure.dataShape.classCount === 2;
    const isPolynomial = scene.kernel === "polynomial";
    const canUsePolynomial = !isPolynomial && figure.isKeyEditable("kernel");
    const body = html`<div class="chart">${this.plot.root}</div>
      <div class="stack">${canSetDimensions ? renderControl(figure, "dimensions") : nothing}
      ${isPolynomial ? renderControl(figure, "degree") : nothing}</div>
      ${canUsePolynomial ? html`<div class="row">${renderButton("Use the polynomial kernel", () => figure.change({ kernel: "polynomial" }))}</div>` : nothing}`;
    return { ...costChart.getText(getChartData(figure)), body };
  }

  draw(): void {
    const data = getChartData(this.figure);
    this.plot.draw(toPlainText(costChart.getText(data).caption) || "Why the trick pays", [data.views.cost], (size) =>
      costChart.buildLayers(data, size),
    );
  }
}
