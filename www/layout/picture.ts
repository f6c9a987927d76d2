// A panel's plot as a PNG or SVG file, with its title, its legend and its highlights.

import { getColumnCount } from "../charts/comparison.js";
import { layOutSheet } from "../marks/sheet.js";
import { renderSheetToSvg } from "../marks/svg.js";
import type { Mark } from "../marks/types.js";
import type { Panel } from "../panels/panel.js";
import { encodeImage, paintSheet } from "../plot/paint.js";
import type { PlotCanvas } from "../plot/plot-canvas.js";
import type { Figure, PanelName } from "../state/figure.js";
import { getVisibleContent } from "./panel-frame.js";

/** Twice the CSS size is sharp on a slide, even when exported from a low-density screen. */
const MIN_PNG_DENSITY = 2;

export async function exportPicture(
  figure: Figure,
  name: PanelName,
  panel: Panel,
  plot: PlotCanvas,
  format: "png" | "svg",
): Promise<Blob> {
  const { palette, scene, explicitScene } = figure;
  const { title, isTitleHidden, legend = [] } = getVisibleContent(figure, name, panel);
  const { size, overlayMarks, visibleLayers } = plot;
  const layers = { ...visibleLayers, labels: [...(visibleLayers.labels ?? []), ...overlayMarks] };
  const isShading = ({ layer }: Mark) => layer === "shading";
  if (format === "svg" && panel.getVectorShading && layers.background?.some(isShading)) {
    layers.background = [...(await panel.getVectorShading()), ...layers.background.filter((mark) => !isShading(mark))];
  }
  const plots = panel.listSheetPlots?.() ?? [{ title: isTitleHidden ? undefined : title, size, layers }];
  const sheet = layOutSheet(plots, legend, palette, getColumnCount(plots.length));
  if (format === "png") {
    const canvas = paintSheet(sheet, Math.max(plot.density, MIN_PNG_DENSITY));
    const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!blob) throw new Error(`The browser could not encode a PNG of ${canvas.width} × ${canvas.height} pixels.`);
    return blob;
  }
  // The scene goes along, so that a picture can be traced to its data and its kernel.
  const description = JSON.stringify({ version: scene.version, ...explicitScene });
  const svg = renderSheetToSvg(sheet, encodeImage, { title: plot.canvas.ariaLabel ?? title, description });
  return new Blob([svg], { type: "image/svg+xml" });
}
