// With `compare`, this takes the boundary panel's position: a plot for each change, over one legend.

import { html, nothing } from "lit";
import { boundaryChart } from "../charts/boundary/index.js";
import { formatChanges, formatScores, getColumnCount, mergeLegends } from "../charts/comparison.js";
import { renderLinkButton } from "../controls/inputs.js";
import type { ViewRequest } from "../engine/protocol.js";
import { renderRichText } from "../layout/rich-text.js";
import type { SheetPlot } from "../marks/sheet.js";
import { toPlainText } from "../marks/text.js";
import { PlotCanvas } from "../plot/plot-canvas.js";
import type { Figure } from "../state/figure.js";
import type { Panel, PanelContent } from "./panel.js";

export class ComparisonPanel implements Panel {
  private readonly canvases: PlotCanvas[] = [];

  constructor(private readonly figure: Figure) {}

  get plot(): PlotCanvas {
    return this.getCanvas(0);
  }

  /** The comparison has an engine of its own, so the figure's engine is asked for no view. */
  getRequests(): ViewRequest[] {
    const { palette } = this.figure;
    const { pixelSize } = this.plot;
    this.figure.requestComparison({
      viewsKey: JSON.stringify([palette, pixelSize]),
      getViews: (scene) =>
        boundaryChart.getRequests(scene, palette, pixelSize).filter(({ name }) => name !== "baseline"),
    });
    return [];
  }

  listSheetPlots(): SheetPlot[] {
    return this.figure.comparison.plots.map((result, index) => ({
      title: result.title,
      note: this.figure.scene.hide?.includes("status") ? undefined : toPlainText(formatScores(result)),
      size: this.plot.size,
      layers: this.getCanvas(index).visibleLayers,
    }));
  }

  render(): PanelContent {
    const { figure } = this;
    const { scene, palette, comparison } = figure;
    const changes = scene.compare ?? [];
    const renderCell = (link: string, index: number) => {
      const result = comparison.plots[index];
      // A title waits for its plot, so that it never stands over another scene's.
      const title = result?.title ?? (figure.isLoaded ? formatChanges(link) : "");
      const scores = html`<p class="caption" part="status">${renderRichText(formatScores(result ?? {}), palette)}</p>`;
      return html`<div class="compared-plot" role="group" aria-label=${title}>
        <div class="panel-title" part="title">${title}</div>
        <div class="square">${this.getCanvas(index).root}${result?.error ? html`<p role="alert">${result.error.message}</p>` : nothing}</div>
        ${scene.hide?.includes("status") ? nothing : scores}
      </div>`;
    };
    const columnCount = getColumnCount(changes.length);
    const style = `--columns:${columnCount};--rows:${Math.ceil(changes.length / columnCount)}`;
    const { progress } = comparison;
    const legends = comparison.plots.map((result) => boundaryChart.getText({ ...result, palette }).legend ?? []);
    const stopButton = renderLinkButton("Stop comparing", () => figure.change({ compare: undefined }));
    return {
      body: html`<div class="comparison ${progress === undefined ? "" : "stale"}" .style=${style}>${changes.map(renderCell)}</div>
        ${progress === undefined ? nothing : html`<progress class="comparison-progress" aria-label="Comparing" value=${progress}></progress>`}`,
      legend: mergeLegends(legends),
      actions: figure.isKeyEditable("compare") ? stopButton : undefined,
    };
  }

  draw(): void {
    const { palette, comparison, scene } = this.figure;
    for (const index of (scene.compare ?? []).keys()) {
      const result = comparison.plots[index];
      const description = result ? `${result.title}: ${toPlainText(formatScores(result))}` : "Computing";
      this.getCanvas(index).draw(description, [result], (size) =>
        result ? boundaryChart.buildLayers({ ...result, palette, isCompared: true }, size) : { marks: [] },
      );
    }
  }

  private getCanvas(index: number): PlotCanvas {
    this.canvases[index] ??= new PlotCanvas(this.figure, { part: "boundary" });
    return this.canvases[index];
  }
}
