// A chart is the DOM-free part of a panel: its requests, its words and its marks.
// The screen, picture exports, comparisons and `renderSvg` all draw from it.

import type { Model, Summary } from "../../build/wasm.js";
import type { ViewRequest } from "../engine/protocol.js";
import type { Views } from "../engine/results.js";
import type { Palette } from "../marks/palette.js";
import type { LegendItem, PlotLayers, RasterImage, RichText, Size } from "../marks/types.js";
import type { Figure } from "../state/figure.js";
import type { FullScene } from "../state/scene.js";

export interface ChartData {
  scene: FullScene;
  palette: Palette;
  views: Views;
  model?: Model;
  summary?: Summary;
  /** The boundary view's pixels. */
  image?: RasterImage;
  /** Whether this is one of several plots in a comparison. */
  isCompared?: boolean;
}

export interface ChartText {
  /** A finding that is true of this scene, in at most about 32 characters. */
  title: string;
  /** The result, such as the accuracy. It starts the caption's paragraph, and `hide` removes each separately. */
  status?: RichText;
  /** With the status, at most about 100 characters, so that it takes two lines. */
  caption?: RichText;
  legend?: LegendItem[];
}

export interface Chart<Layers extends PlotLayers = PlotLayers> {
  /** The views that it draws from. `pixelSize` is the plot's size in device pixels. */
  getRequests(scene: FullScene, palette: Palette, pixelSize: Size): ViewRequest[];
  getText(data: ChartData): ChartText;
  /** `size` is in CSS pixels. A view that has not arrived gives no marks. */
  buildLayers(data: ChartData, size: Size): Layers;
}

export function getChartData({ scene, palette, views, results }: Figure): ChartData {
  return { scene, palette, views, ...results.plotted, image: results.image };
}
