// The model's numbers: w and b, the margin, and the table of support vectors.

import { html, nothing } from "lit";
import type { WeightsView } from "../../../build/wasm.js";
import { getChartData } from "../../charts/chart.js";
import { type WeightsLayers, weightsChart } from "../../charts/weights.js";
import { renderButton, renderCheckbox } from "../../controls/inputs.js";
import type { ViewRequest } from "../../engine/protocol.js";
import { buildHighlightMark, findNearestPoint } from "../../marks/points.js";
import { PlotCanvas } from "../../plot/plot-canvas.js";
import type { Figure } from "../../state/figure.js";
import { formatCount, formatInteger, formatNumber } from "../../text/format.js";
import {
  getTableHeader,
  getTableRow,
  listEquations,
  listSupportVectors,
  toLatex,
  toMarkdown,
} from "../../text/weights.js";
import type { Panel, PanelContent } from "../panel.js";
import { renderSubmodelSelect, renderUnconvergedNotice } from "./controls.js";

const SCREEN_DETAIL = { digits: 4, maxEntries: 15 };
const MAX_VISIBLE_ROWS = 100;
const HIT_RADIUS_PX = 12;
const COPY_FORMATS = { Markdown: toMarkdown, LaTeX: toLatex };

export class WeightsPanel implements Panel {
  readonly plot: PlotCanvas<WeightsLayers>;
  /** The C to return to when the hard margin is switched off. */
  private softMarginC?: number;
  private copiedView?: WeightsView;

  constructor(private readonly figure: Figure) {
    const onHover = (position?: number[]) => {
      const nearest = position && findNearestPoint(this.plot.layers?.positions ?? [], position, HIT_RADIUS_PX);
      figure.setHoveredIndices([figure.views.weights?.points[nearest ?? -1]?.index]);
    };
    this.plot = new PlotCanvas(figure, { pointer: { onHover } });
  }

  getRequests(): ViewRequest[] {
    return [{ name: "weights" }];
  }

  render(): PanelContent {
    const { figure } = this;
    const [text, view] = [weightsChart.getText(getChartData(figure)), figure.views.weights];
    if (!view) return { ...text, body: html`<p>${figure.results.getPlaceholderText("weights")}</p>` };
    const equations = listEquations(view, SCREEN_DETAIL).map(
      ([equation, remark]) =>
        html`<li><span class="equation">${equation}</span> <span class="aside">${remark}</span></li>`,
    );
    const copyButtons = Object.entries(COPY_FORMATS).map(([format, toText]) =>
      renderButton(`Copy ${format}`, () => this.copyText(view, format, toText(view))),
    );
    const body = html`<div class="row">${renderSubmodelSelect(figure)}${this.renderMarginControl(view)}</div>
      <div role="status">${renderVerdict(view)}</div>
      <div class="chart weights-chart">${this.plot.root}</div>
      <ul class="equations">${equations}</ul>
      ${this.renderSupportTable(view)}
      <div class="row">${copyButtons}<span class="aside" role="status">${this.copiedView === view ? "Copied." : ""}</span></div>`;
    return { ...text, body };
  }

  draw(): void {
    const { figure, plot } = this;
    const [data, view] = [getChartData(figure), figure.views.weights];
    const description = `Each training point's ${view?.isRegression ? "residual" : "distance from the hyperplane"}`;
    plot.draw(description, [view, figure.scene.classes], (size) => weightsChart.buildLayers(data, size));
    const hovered = figure.hoveredIndices.map(
      (index) => view?.points.findIndex((point) => point.index === index) ?? -1,
    );
    plot.setOverlay([
      buildHighlightMark(
        plot.layers?.positions ?? [],
        hovered.filter((row) => row >= 0),
        figure.palette,
      ),
    ]);
  }

  private renderMarginControl({ isRegression, hardMarginC }: WeightsView): unknown {
    const { figure } = this;
    const { learner, c } = figure.scene;
    if (learner !== "svm" && learner !== "svr" && figure.isKeyEditable("learner")) {
      const change = () => figure.change({ learner: isRegression ? "svr" : "svm" });
      return renderButton(isRegression ? "Use the SVR" : "Use the SVM", change);
    }
    if (learner !== "svm" || !figure.isKeyEditable("c")) return nothing;
    return renderCheckbox("Hard margin", c === hardMarginC, (isChecked) => {
      if (isChecked) this.softMarginC = c;
      figure.change({ c: isChecked ? hardMarginC : this.softMarginC });
    });
  }

  private renderSupportTable(view: WeightsView): unknown {
    const { figure } = this;
    const supportVectors = listSupportVectors(view);
    if (supportVectors.length === 0) return nothing;
    const rows = supportVectors.slice(0, MAX_VISIBLE_ROWS).map((point) => {
      const [heading, ...cells] = getTableRow(view, point, SCREEN_DETAIL.digits - 1);
      return html`<tr aria-current=${figure.hoveredIndices.includes(point.index)} @pointerenter=${() => figure.setHoveredIndices([point.index])}>
        <th scope="row">${heading}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
    });
    const note = html`<p class="aside">The first ${MAX_VISIBLE_ROWS} of ${formatInteger(supportVectors.length)}. A copy has them all.</p>`;
    return html`<div class="scroll support-table" tabindex="0" role="group" aria-label="Support vectors">
        <table aria-label="Support vectors" @pointerleave=${() => figure.setHoveredIndices([])}>
          <thead><tr>${getTableHeader(view).map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
          <tbody>${rows}</tbody>
        </table>
      </div>${supportVectors.length > MAX_VISIBLE_ROWS ? note : nothing}`;
  }

  private async copyText(view: WeightsView, format: string, text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.copiedView = view;
      this.figure.requestUpdate();
    } catch {
      this.figure.reportError({
        key: "clipboard",
        message: `The browser did not allow copying the ${format} to the clipboard.`,
      });
    }
  }
}

function renderVerdict({ status, isHardMargin, hardMarginC, points }: WeightsView): unknown {
  const violationCount = points.filter(({ isAtBound }) => isAtBound).length;
  if (status === "unconverged") return renderUnconvergedNotice();
  if (!isHardMargin) return nothing;
  if (violationCount === 0) return html`<p><b>Separable.</b> No point is inside the margin.</p>`;
  return html`<p><b class="danger">Not separable with this kernel.</b> Even at C = ${formatNumber(hardMarginC)},
    the margin is violated by ${formatCount(violationCount, "point")}.</p>`;
}
