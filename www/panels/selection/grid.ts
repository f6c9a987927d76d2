// The grid search: a heat map that fills in, where a click or an arrow key sets both hyperparameters.

import { html, nothing } from "lit";
import type { GridView } from "../../../build/wasm.js";
import { getChartData } from "../../charts/chart.js";
import {
  describeCell,
  type GridLayers,
  getCellPosition,
  getCellRect,
  getCurrentPosition,
  gridChart,
} from "../../charts/grid.js";
import { type Option, renderButton, renderField, renderSelect } from "../../controls/inputs.js";
import { getKeyLabel } from "../../controls/labels.js";
import type { ViewRequest } from "../../engine/protocol.js";
import { PlotCanvas } from "../../plot/plot-canvas.js";
import type { Figure } from "../../state/figure.js";
import type { TunableKey } from "../../text/selection.js";
import type { Panel, PanelContent } from "../panel.js";
import { createArrowListener, renderChartLegend, renderFoldsSelect } from "./controls.js";
import { SearchPause } from "./search-pause.js";

const DEFAULT_FOLD_COUNT = 5;

export class GridPanel implements Panel {
  readonly plot: PlotCanvas<GridLayers>;
  private readonly pause: SearchPause<GridView>;
  private hoveredIndex?: number;

  constructor(private readonly figure: Figure) {
    this.pause = new SearchPause(figure, (grid) => grid.keys);
    const onHover = (position?: number[]) => {
      this.hoveredIndex = position && this.findCell(this.plot.layers?.scale?.toData(position));
      figure.requestUpdate();
    };
    this.plot = new PlotCanvas(figure, { pointer: { onHover, onClick: () => this.selectCell(this.hoveredIndex) } });
  }

  private get grid(): GridView | undefined {
    return this.pause.getPausedView() ?? this.figure.views.grid;
  }

  getRequests(): ViewRequest[] {
    return this.pause.getPausedView() ? [] : [{ name: "grid" }];
  }

  render(): PanelContent {
    const { figure, grid } = this;
    const text = gridChart.getText({ ...getChartData(figure), views: { grid } });
    const folds = renderFoldsSelect(figure, figure.scene.folds || DEFAULT_FOLD_COUNT, false);
    if (!grid)
      return {
        ...text,
        body: html`<p>${figure.results.getPlaceholderText("grid")}</p><div class="row">${folds}</div>`,
      };

    const onKeyDown = createArrowListener((step) => {
      const position = getCurrentPosition(grid, figure.scene).map((value, axis) => value + step[axis]);
      this.selectCell(this.findCell(position));
    });
    const isEditable = grid.keys.every((key) => figure.isKeyEditable(key));
    const hint = isEditable ? "Click a cell to train that model." : "";
    const body = html`
      <div class="chart grid-map" tabindex="0" role="group" aria-label="Heat map. The arrow keys move between cells."
        @keydown=${onKeyDown}>${this.plot.root}</div>
      ${renderChartLegend(figure, text.legend)}
      <p class="search-readout" aria-live="polite">${this.hoveredIndex === undefined ? hint : describeCell(grid, this.hoveredIndex)}</p>
      ${this.pause.render(grid, grid.cells.filter(({ status }) => status).length, grid.cells.length, "grid search") ?? this.renderBest(grid, isEditable)}
      <div class="row">${folds}${this.renderAxisSelects(grid)}</div>`;
    return { ...text, body, isLegendInBody: true };
  }

  draw(): void {
    const { figure, grid, plot, hoveredIndex } = this;
    const data = { ...getChartData(figure), views: { grid } };
    const best = grid?.bestIndex === undefined ? "" : ` The best cell is ${describeCell(grid, grid.bestIndex)}`;
    plot.draw(`Cross-validated scores.${best}`, [grid, figure.scene], (size) => gridChart.buildLayers(data, size));
    const scale = plot.layers?.scale;
    const rects =
      grid && scale && hoveredIndex !== undefined ? [getCellRect(scale, getCellPosition(grid, hoveredIndex))] : [];
    plot.setOverlay([{ type: "rect", rects, stroke: figure.palette.accent, strokeWidth: 1.5 }]);
  }

  private renderBest(grid: GridView, isEditable: boolean): unknown {
    const { bestIndex } = grid;
    if (bestIndex === undefined) return html`<p>No cell has a converged model.</p>`;
    return html`<div class="row search-best"><p><b>Best:</b> ${describeCell(grid, bestIndex)}</p>
      ${isEditable ? renderButton("Use the best", () => this.selectCell(bestIndex), { variant: "primary" }) : nothing}</div>`;
  }

  private renderAxisSelects({ keys, availableKeys }: GridView): unknown {
    if (availableKeys.length <= 2 || !this.figure.isKeyEditable("grid")) return nothing;
    const options = availableKeys.map((key): Option<TunableKey> => [key, getKeyLabel(key)]);
    return ["Across", "Up"].map((name, axis) => {
      // Choosing the other axis's key swaps the two.
      const onChoose = (key: TunableKey) =>
        this.figure.change({ grid: keys.includes(key) ? keys.toReversed() : keys.with(axis, key) });
      return renderField(name, renderSelect(name, options, keys[axis], onChoose));
    });
  }

  /** The index of the cell at `position`, in cell units. */
  private findCell(position?: number[]): number | undefined {
    const [steps, values] = [position?.map(Math.round), this.grid?.values];
    const isInside = steps && values?.every(({ length }, axis) => steps[axis] >= 0 && steps[axis] < length);
    return values && isInside ? steps[0] * values[1].length + steps[1] : undefined;
  }

  private selectCell(index?: number): void {
    const { figure, grid } = this;
    if (!grid || index === undefined) return;
    this.hoveredIndex = index;
    figure.requestUpdate();
    if (!grid.keys.every((key) => figure.isKeyEditable(key))) return;
    const settings = getCellPosition(grid, index).map((step, axis) => [grid.keys[axis], grid.values[axis][step]]);
    figure.change({ ...Object.fromEntries(settings), step: undefined });
  }
}
