// The sweep: one hyperparameter through its range, where a click or an arrow key sets it.

import { minIndex } from "d3-array";
import { html, nothing } from "lit";
import type { SweepView } from "../../../build/wasm.js";
import { getChartData } from "../../charts/chart.js";
import { describeTrial, type SweepLayers, sweepChart } from "../../charts/sweep.js";
import { type Option, renderButton, renderField, renderSegments } from "../../controls/inputs.js";
import { getKeyLabel } from "../../controls/labels.js";
import type { ViewRequest } from "../../engine/protocol.js";
import { PlotCanvas } from "../../plot/plot-canvas.js";
import type { Figure } from "../../state/figure.js";
import { formatSetting, type TunableKey } from "../../text/selection.js";
import type { Panel, PanelContent } from "../panel.js";
import { createArrowListener, renderChartLegend, renderFoldsSelect, renderHoldoutButton } from "./controls.js";
import { SearchPause } from "./search-pause.js";

export class SweepPanel implements Panel {
  readonly plot: PlotCanvas<SweepLayers>;
  private readonly pause: SearchPause<SweepView>;
  private hoveredIndex?: number;

  constructor(private readonly figure: Figure) {
    this.pause = new SearchPause(figure, (sweep) => [sweep.key]);
    const onHover = (position?: number[]) => {
      this.hoveredIndex = position && minIndex(this.plot.layers?.columns ?? [], (x) => Math.abs(x - position[0]));
      figure.requestUpdate();
    };
    this.plot = new PlotCanvas(figure, { pointer: { onHover, onClick: () => this.selectValue(this.hoveredIndex) } });
  }

  private get sweep(): SweepView | undefined {
    return this.pause.getPausedView() ?? this.figure.views.sweep;
  }

  getRequests(): ViewRequest[] {
    return this.pause.getPausedView() ? [] : [{ name: "sweep" }];
  }

  render(): PanelContent {
    const { figure, sweep } = this;
    const text = sweepChart.getText({ ...getChartData(figure), views: { sweep } });
    const validation = html`<div class="row">${renderFoldsSelect(figure, figure.scene.folds, true)}${renderHoldoutButton(figure)}</div>`;
    if (!sweep) return { ...text, body: html`<p>${figure.results.getPlaceholderText("sweep")}</p>${validation}` };

    const { key, values, trials } = sweep;
    const onKeyDown = createArrowListener(([across, up]) => {
      const current = figure.scene[key] ?? 0;
      const next = values.findIndex((value) => value > current);
      this.selectValue(across + up > 0 ? next : values.findLastIndex((value) => value < current));
    });
    const options = sweep.availableKeys.map((key): Option<TunableKey> => [key, getKeyLabel(key)]);
    const keyPicker = renderSegments("Sweep over", options, key, (sweep) => figure.change({ sweep }));
    const trial = trials[this.hoveredIndex ?? -1];
    const hint = figure.isKeyEditable(key) ? `Click the chart to set ${getKeyLabel(key)}.` : "";
    const body = html`
      ${options.length > 1 && figure.isKeyEditable("sweep") ? html`<div class="row">${renderField("Over", keyPicker)}</div>` : nothing}
      <div class="chart sweep-chart" tabindex="0" role="group" aria-label="Sweep. The arrow keys move between values."
        @keydown=${onKeyDown}>${this.plot.root}</div>
      ${renderChartLegend(figure, text.legend)}
      <p class="search-readout" aria-live="polite">${trial ? describeTrial(sweep, trial) : hint}</p>
      ${this.pause.render(sweep, trials.length, values.length, "sweep") ?? this.renderBest(sweep)}
      ${validation}`;
    return { ...text, body, isLegendInBody: true };
  }

  draw(): void {
    const { figure, sweep, plot } = this;
    const data = { ...getChartData(figure), views: { sweep } };
    const samples =
      sweep?.trials.filter((_, index) => index % 5 === 0).map((trial) => describeTrial(sweep, trial)) ?? [];
    plot.draw(`Sweep. ${samples.join(" ")}`, [sweep, figure.scene], (size) => sweepChart.buildLayers(data, size));
    const [x, frame] = [plot.layers?.columns?.[this.hoveredIndex ?? -1], plot.layers?.clip];
    const lines = x !== undefined && frame ? [[x, frame.y, x, frame.y + frame.height]] : [];
    plot.setOverlay([{ type: "path", lines, stroke: figure.palette.accent, opacity: 0.5 }]);
  }

  private renderBest({ key, values, bestIndex }: SweepView): unknown {
    if (bestIndex === undefined) return nothing;
    const button = renderButton("Use the best", () => this.selectValue(bestIndex), { variant: "primary" });
    return html`<div class="row search-best"><p><b>Best</b> by cross-validation: ${formatSetting(key, values[bestIndex])}.</p>
      ${this.figure.isKeyEditable(key) ? button : nothing}</div>`;
  }

  private selectValue(index = -1): void {
    const { figure, sweep } = this;
    if (sweep?.values[index] === undefined) return;
    this.hoveredIndex = index;
    figure.requestUpdate();
    // The sweep shows finished models, so a paused run ends.
    if (figure.isKeyEditable(sweep.key)) figure.change({ [sweep.key]: sweep.values[index], step: undefined });
  }
}
