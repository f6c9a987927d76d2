// dist/render.mjs: a panel as SVG, from the same marks as the screen, with no DOM.

import { SceneHandle } from "../../build/wasm.js";
import type { BoundaryLayers } from "../charts/boundary/layers.js";
import { buildBandMarks } from "../charts/boundary/model-marks.js";
import type { Chart } from "../charts/chart.js";
import { formatScores, getColumnCount, listComparedScenes, mergeLegends, shareAxes } from "../charts/comparison.js";
import { CHARTS } from "../charts/index.js";
import type { SceneInput } from "../core.js";
import { loadCore } from "../engine/runtime.js";
import { styleLayers } from "../marks/layers.js";
import { createPalette, type Palette } from "../marks/palette.js";
import { layOutSheet, type Sheet } from "../marks/sheet.js";
import { renderSheetToSvg } from "../marks/svg.js";
import { toPlainText } from "../marks/text.js";
import type { Mark, PlotLayers, Size } from "../marks/types.js";
import { DEFAULT_SCENE, resolveScene } from "../state/resolved-scene.js";
import { parseLink, toPublicError } from "../state/scene.js";
import { ChartComputer, type ChartInput, type ComputedChart } from "./compute.js";
import { encodeImage } from "./png.js";

export interface RenderOptions {
  /** The default is "boundary". */
  panel?: NonNullable<SceneInput["panels"]>[number];
  /** The whole picture's width in pixels. The default is 480, or 320 for each column of a comparison. */
  width?: number;
  /** The whole picture's height, with its title and legend. The default makes each plot square. */
  height?: number;
}

const [MIN_LENGTH, MAX_LENGTH] = [120, 4096];
const MIN_PLOT_SIDE = 40;

/** `scene` is an object or a link. Rejects with an `Error` whose `key` names the scene key or option at fault. */
export async function renderSvg(scene: SceneInput | string = {}, options: RenderOptions = {}): Promise<string> {
  await loadCore();
  const { panel = "boundary" } = options;
  const chart = Object.hasOwn(CHARTS, panel) ? CHARTS[panel] : undefined;
  if (!chart) throw createError("panel", `panel is “${panel}”, but must be one of ${Object.keys(CHARTS).join(", ")}.`);
  for (const key of ["width", "height"] as const) validateLength(key, options[key]);

  const handle = new SceneHandle(
    typeof scene === "string" ? parseLink(scene.replace(/^(\w+:\/\/[^#]*)?#/, "")) : scene,
  );
  const input = resolveScene(handle, DEFAULT_SCENE);
  const palette = createPalette(input.full.theme === "dark");
  const compared = panel === "boundary" ? listComparedScenes(input) : [];
  handle.free();
  const computer = new ChartComputer(chart, palette);
  const computePlots = (size: Size): Plot[] => {
    if (compared.length === 0) return [computeSinglePlot(chart, computer.compute(input, size))];
    const computeAll = (inputs: ChartInput[]) => inputs.map((input) => computer.compute(input, size));
    const results = computeAll(compared);
    const zoomed = shareAxes(compared, results);
    return (zoomed ? computeAll(zoomed) : results).map((data, index) => ({
      data: { ...data, isCompared: true },
      title: compared[index].title,
      note: data.scene.hide?.includes("status") ? undefined : toPlainText(formatScores(data)),
    }));
  };
  try {
    const plotCount = compared.length || 1;
    const { sheet, plots } = fitSheet(options, plotCount, palette, (size) => {
      const plots = computePlots(size);
      return { plots, sheet: layOutPlots(chart, plots, size) };
    });
    const title = plots.map(({ title = panel, note }) => (note ? `${title}: ${note}` : title)).join("; ");
    return renderSheetToSvg(sheet, encodeImage, {
      title,
      description: JSON.stringify({ version: 1, ...input.explicit }),
    });
  } finally {
    computer.free();
  }
}

interface Plot {
  data: ComputedChart;
  title?: string;
  note?: string;
}

function computeSinglePlot(chart: Chart, data: ComputedChart): Plot {
  return { data, title: data.scene.hide?.includes("title") ? undefined : chart.getText(data).title };
}

function layOutPlots(chart: Chart, plots: Plot[], size: Size): Sheet {
  const { scene, palette } = plots[0].data;
  const hidden: readonly string[] = scene.hide ?? [];
  const legend = mergeLegends(plots.map(({ data }) => chart.getText(data).legend ?? [])).filter(
    ({ layer }) => !hidden.includes("legend") && !(layer && hidden.includes(layer)),
  );
  const sheetPlots = plots.map(({ data, title, note }) => {
    return { title, note, size, layers: buildVectorLayers(chart, data, size) };
  });
  return layOutSheet(sheetPlots, legend, palette, getColumnCount(plots.length));
}

/** The chart's visible marks, with the main plot's shading as polygons, as the page exports it. */
function buildVectorLayers(chart: Chart, data: ComputedChart, size: Size): PlotLayers {
  const layers = chart.buildLayers(data, size) as BoundaryLayers;
  const { bands, palette, scene } = data;
  const background = layers.background?.flatMap<Mark>((mark) =>
    mark.type === "image" && bands && layers.scale ? buildBandMarks(bands, layers.scale, palette) : mark,
  );
  return styleLayers({ ...layers, background }, scene.hide);
}

/** Calls `build` with the plot size at which the sheet has the requested width and height. */
function fitSheet<T extends { sheet: Sheet }>(
  options: RenderOptions,
  plotCount: number,
  palette: Palette,
  build: (plotSize: Size) => T,
): T {
  const columnCount = getColumnCount(plotCount);
  const { width = plotCount > 1 ? 320 * columnCount : 480, height } = options;
  const emptyPlots = Array(columnCount).fill({ size: { width: 0, height: 0 }, layers: { marks: [] } });
  const plotWidth = Math.floor((width - layOutSheet(emptyPlots, [], palette).width) / columnCount);
  if (plotWidth < MIN_PLOT_SIDE)
    throw createError("width", `width = ${width} leaves no room for ${columnCount} plots.`);

  // The titles and the legend take a height that is known only once they are computed.
  let result = build({ width: plotWidth, height: plotWidth });
  if (height !== undefined) {
    const plotHeight = plotWidth + Math.floor((height - result.sheet.height) / Math.ceil(plotCount / columnCount));
    if (plotHeight < MIN_PLOT_SIDE) throw createError("height", `height = ${height} leaves no room beside the legend.`);
    result = build({ width: plotWidth, height: plotHeight });
  }
  return { ...result, sheet: { ...result.sheet, width, height: height ?? result.sheet.height } };
}

function validateLength(key: string, length?: number): void {
  if (length === undefined || (Number.isInteger(length) && length >= MIN_LENGTH && length <= MAX_LENGTH)) return;
  throw createError(key, `${key} is ${length}, but must be an integer from ${MIN_LENGTH} to ${MAX_LENGTH}.`);
}

function createError(key: string, message: string): Error {
  return toPublicError({ key, message });
}
