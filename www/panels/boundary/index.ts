// The main plot on screen: its chart, the pointer's marks and read-out, and its controls.

import { html } from "lit";
import { type BoundaryData, resolveBoundaryData } from "../../charts/boundary/data.js";
import { boundaryChart, getBoundaryText } from "../../charts/boundary/index.js";
import { type BoundaryLayers, buildBoundaryLayers } from "../../charts/boundary/layers.js";
import { buildBandMarks, buildVoteMarks } from "../../charts/boundary/model-marks.js";
import { getChartData } from "../../charts/chart.js";
import { renderPreprocessingOffer } from "../../controls/preprocessing.js";
import type { ViewRequest } from "../../engine/protocol.js";
import { GuessHandles } from "../../interactions/guess-handles.js";
import { PlotController } from "../../interactions/plot-controller.js";
import { buildHighlightMark } from "../../marks/points.js";
import { buildText, toPlainText } from "../../marks/text.js";
import type { Mark } from "../../marks/types.js";
import { PlotCanvas } from "../../plot/plot-canvas.js";
import type { Figure } from "../../state/figure.js";
import type { Panel, PanelContent } from "../panel.js";
import { renderActions, renderMenu, renderSamplesToggle } from "./menu.js";
import { Readout, type ReadoutTarget } from "./readout.js";

export class BoundaryPanel implements Panel {
  readonly plot: PlotCanvas<BoundaryLayers>;
  readonly #figure: Figure;
  readonly #controller: PlotController;
  readonly #readout: Readout;
  readonly #guessHandles: GuessHandles;
  /** What `render` last showed, which `draw` then paints. */
  #data?: BoundaryData;
  #description = "";

  constructor(figure: Figure) {
    this.#figure = figure;
    this.#controller = new PlotController(figure);
    this.#readout = new Readout(figure);
    this.plot = new PlotCanvas(figure, { part: "boundary", pointer: this.#controller });
    this.#controller.attach(this.plot);
    this.#guessHandles = new GuessHandles(figure, this.plot);
  }

  getRequests(): ViewRequest[] {
    return boundaryChart.getRequests(this.#figure.scene, this.#figure.palette, this.plot.pixelSize);
  }

  render(): PanelContent {
    const [figure, controller] = [this.#figure, this.#controller];
    const data = resolveBoundaryData(getChartData(figure), {
      isTrained: figure.results.model !== undefined,
      isNumbered: figure.visiblePanels.some((name) => name === "steps" || name === "points"),
      isLiftLineActive: figure.isLiftLineActive,
    });
    const text = getBoundaryText(data);
    this.#data = data;
    this.#description = `Decision boundary. ${text.title}. ${toPlainText(text.status)}`;
    // The read-out moves out of the pointer's way.
    const isReadoutAtTop = (controller.position?.[1] ?? 0) > 0.6 * this.plot.size.height;
    return {
      ...text,
      overlay: this.#readout.render(data, controller.isKeyboard, isReadoutAtTop),
      toggle: data && renderSamplesToggle(figure, data),
      menu: data && renderMenu(figure, data),
      actions: data && html`${renderActions(figure, data)}${renderPreprocessingOffer(figure)}`,
    };
  }

  draw(): void {
    const [figure, controller, data] = [this.#figure, this.#controller, this.#data];
    const { scene, views } = figure;
    const dependencies = [
      ...[data?.view, data?.model, data?.image, views.projection, views.steps],
      ...[data?.isTrained, data?.isNumbered, data?.liftLine.length && views.lift],
      JSON.stringify([scene.axes, scene.annotations, scene.guess]),
    ];
    this.plot.draw(this.#description, dependencies, (size) => buildBoundaryLayers(data, size));
    controller.scale = this.plot.layers?.scale;
    controller.positions = this.plot.layers?.positions ?? [];
    this.#guessHandles.update(controller.scale);
    const tool = controller.isEditing ? figure.tool : "none";
    if (this.plot.root.dataset.tool !== tool) this.plot.root.dataset.tool = tool;
    this.#readout.update(this.#getReadoutTarget());
    this.plot.setOverlay([...this.#buildVoteMarks(), ...this.#buildHighlights(), ...controller.getCrosshairMarks()]);
  }

  async getVectorShading(): Promise<Mark[]> {
    const { size, layers } = this.plot;
    const bands = await this.#figure.results.callEngine("traceBands", size.width, size.height);
    return layers?.scale ? buildBandMarks(bands, layers.scale, this.#figure.palette) : [];
  }

  #getReadoutTarget(): ReadoutTarget | undefined {
    const { position, scale } = this.#controller;
    if (!position || !scale) return undefined;
    const [pointIndex] = this.#figure.hoveredIndices;
    if (pointIndex !== undefined) return { pointIndex };
    return { coordinates: scale.toRoundedData(position).slice(0, this.#data?.featureCount) };
  }

  #buildVoteMarks(): Mark[] {
    const { position, positions } = this.#controller;
    const result = this.#readout.result;
    // While points are being edited, or a visit draws its own votes, more lines would only distract.
    if (!position || !result?.reading || this.plot.isDragging || this.#figure.scene.step !== undefined) return [];
    const { target, reading } = result;
    const end = "pointIndex" in target ? positions.slice(2 * target.pointIndex, 2 * target.pointIndex + 2) : position;
    return buildVoteMarks(reading.votes, positions, end, this.#figure.palette);
  }

  #buildHighlights(): Mark[] {
    const { scene, views, palette, visiblePanels, hoveredIndices } = this.#figure;
    const { positions } = this.#controller;
    const picked = (visiblePanels.includes("proof") ? views.proof?.pick : undefined) ?? [];
    const visited = scene.step === undefined ? undefined : views.steps?.visit?.point;
    const indices = [...hoveredIndices, ...picked, visited, scene.similar].filter((index) => index !== undefined);
    const { unit, accent } = palette;
    const buildName = (index: number, order: number) =>
      buildText("xy"[order], positions[2 * index] + 16 * unit, positions[2 * index + 1] - 8 * unit, palette, {
        fontSize: 17 * unit,
        fill: accent,
      });
    return [
      buildHighlightMark(positions, indices, palette),
      ...picked.filter((index) => 2 * index < positions.length).map(buildName),
    ];
  }
}
