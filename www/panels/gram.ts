// The Gram matrix: its eigenvalues with their eigenfunctions and Mercer's verdict, or the matrix itself.

import { html, nothing, render } from "lit";
import { type ChartText, getChartData } from "../charts/chart.js";
import { type EigenvalueLayers, formatShare } from "../charts/gram/bars.js";
import { findCell, getCellRect } from "../charts/gram/heat-map.js";
import { gramChart } from "../charts/gram/index.js";
import { describeMercerTest } from "../charts/gram/text.js";
import { type Option, renderLinkButton, renderSegments } from "../controls/inputs.js";
import type { ViewRequest } from "../engine/protocol.js";
import { getOutline } from "../marks/scale.js";
import { toPlainText } from "../marks/text.js";
import type { Rect } from "../marks/types.js";
import { PlotCanvas } from "../plot/plot-canvas.js";
import type { Figure } from "../state/figure.js";
import type { FullScene } from "../state/scene.js";
import { formatNumber } from "../text/format.js";
import { hasRefusedDraft } from "./kernel-claims.js";
import type { Panel, PanelContent } from "./panel.js";

const GRAM_OPTIONS: Option<FullScene["gram"]>[] = [
  ["data", "data"],
  ["nine", "nine points"],
  ["matrix", "matrix"],
];
const PREVIEW_OWNER = "eigenfunction";
/** A narrower column is too small a target, as in a phone's thumbnail of the plot. */
const MIN_COLUMN_WIDTH_PX = 24;

export class GramPanel implements Panel {
  readonly plot: PlotCanvas<EigenvalueLayers>;
  /** Holds a button over each eigenfunction's column. */
  private readonly buttons = document.createElement("div");
  /** The matrix's row and column under the pointer. */
  private cell?: number[];

  constructor(private readonly figure: Figure) {
    const pointer = {
      onHover: (position?: number[]) => this.onHover(position),
      onClick: () => this.toggleSimilarity(),
    };
    this.plot = new PlotCanvas(figure, { part: "gram", pointer });
    this.plot.root.append(this.buttons);
  }

  getRequests(): ViewRequest[] {
    return gramChart.getRequests(this.figure.scene);
  }

  render(): PanelContent {
    const { figure } = this;
    const { scene, views, results } = figure;
    const text = this.getText();
    const viewName = scene.gram === "matrix" ? "matrix" : "eigenvalues";
    const placeholder = views[viewName] ? "" : results.getPlaceholderText(viewName);
    const chooseView = (gram: FullScene["gram"]) =>
      figure.change({ gram, similar: undefined, eigenfunction: undefined });
    const hint = figure.isKeyEditable("similar")
      ? "Pick a row, or a point on the main plot, to shade its similarity over the plane."
      : "";
    const isSelected = figure.explicitScene.eigenfunction !== undefined && figure.isKeyEditable("eigenfunction");
    return {
      ...text,
      caption: this.describeCell() ?? text.caption,
      overlay: placeholder ? html`<p class="plot-message">${placeholder}</p>` : nothing,
      menu: html`${figure.isKeyEditable("gram") ? renderSegments("Gram matrix of", GRAM_OPTIONS, scene.gram, chooseView) : nothing}
        <p class="aside">${viewName === "matrix" ? hint : views.eigenvalues && !hasRefusedDraft(figure) ? describeMercerTest(views.eigenvalues) : ""}</p>`,
      actions: isSelected ? renderLinkButton("Show the model", () => this.clearSelection()) : nothing,
    };
  }

  draw(): void {
    const { figure, plot } = this;
    const data = getChartData(figure);
    const { scene, views, palette } = data;
    const { title, caption } = this.getText();
    const heldRange = figure.isGestureActive ? plot.layers?.range : undefined;
    const dependencies = [views.matrix, views.eigenvalues, scene.gram, scene.eigenfunction, figure.isGestureActive];
    plot.draw(`${title}. ${toPlainText(caption)}`, dependencies, (size) =>
      gramChart.buildLayers(data, size, heldRange),
    );

    const cell = views.matrix && this.cell && getCellRect(plot.size, views.matrix, this.cell);
    plot.setOverlay(cell ? [{ type: "path", lines: [getOutline(cell)], stroke: palette.accent, strokeWidth: 2 }] : []);
    const canSelect = figure.isKeyEditable("eigenfunction") && figure.visiblePanels.includes("boundary");
    const columns = (plot.layers?.columns ?? []).filter(({ width }) => canSelect && width >= MIN_COLUMN_WIDTH_PX);
    render(
      columns.map((column, index) => this.renderColumnButton(column, index)),
      this.buttons,
    );
    // A button that is removed under the pointer fires no event.
    if (figure.hasPreview(PREVIEW_OWNER) && Number(scene.eigenfunction) >= columns.length) this.preview(undefined);
  }

  private getText(): ChartText {
    if (!hasRefusedDraft(this.figure)) return gramChart.getText(getChartData(this.figure));
    return { title: "The last valid kernel", caption: "There is no verdict until the kernel's text is corrected." };
  }

  private renderColumnButton({ x, y, width, height }: Rect, index: number) {
    const { figure } = this;
    const view = figure.views.eigenvalues;
    const isSelected = figure.explicitScene.eigenfunction === index;
    const share = formatShare(view?.eigenfunctions[index]?.labelShare ?? 0);
    const noun = figure.results.plotted.model?.targets ? "targets" : "labels";
    return html`<button class="eigenfunction" aria-pressed=${isSelected}
      aria-label="Feature ${index + 1}: eigenvalue ${formatNumber(view?.eigenvalues[index] ?? 0)}, ${share} of the ${noun}"
      .style=${`left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`}
      @pointerenter=${(event: PointerEvent) => event.pointerType === "touch" || this.preview(index)}
      @pointerleave=${() => this.preview(undefined)}
      @click=${() => figure.change({ eigenfunction: isSelected ? undefined : index, similar: undefined })}></button>`;
  }

  private preview(eigenfunction?: number): void {
    this.figure.setPreview(PREVIEW_OWNER, eigenfunction === undefined ? undefined : { eigenfunction });
  }

  private clearSelection(): void {
    this.buttons.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    this.figure.change({ eigenfunction: undefined });
  }

  private onHover(position?: number[]): void {
    const { figure } = this;
    const { matrix } = figure.views;
    this.cell = position && matrix && findCell(this.plot.size, matrix, position);
    figure.setHoveredIndices(this.cell?.map((rank) => matrix?.indices[rank]) ?? []);
  }

  private toggleSimilarity(): void {
    const { figure, cell } = this;
    const similar = cell && figure.views.matrix?.indices[cell[0]];
    if (similar !== undefined && figure.isKeyEditable("similar"))
      figure.change({ similar: similar === figure.scene.similar ? undefined : similar });
  }

  private describeCell(): string | undefined {
    const { matrix } = this.figure.views;
    if (!matrix || !this.cell?.every((rank) => rank < matrix.indices.length)) return undefined;
    const [[row, column], { indices, values }] = [this.cell, matrix];
    return `K(point ${indices[row] + 1}, point ${indices[column] + 1}) = ${formatNumber(values[row * indices.length + column], 4)}.`;
  }
}
