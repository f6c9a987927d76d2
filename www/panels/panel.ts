// What a panel gives the layout. The layout draws the frame: the heading, the menu, the caption and the legend.

import type { ChartText } from "../charts/chart.js";
import type { ViewRequest } from "../engine/protocol.js";
import type { SheetPlot } from "../marks/sheet.js";
import type { Mark } from "../marks/types.js";
import type { PlotCanvas } from "../plot/plot-canvas.js";

/** Anything that Lit can render. */
type Content = unknown;

export interface PanelContent extends Omit<ChartText, "title"> {
  /** A tool may leave it out, and is then titled by its label in the registry. */
  title?: string;
  /** A tool's content. It places its own plot, as `<div class="chart">${plot.root}</div>`. */
  body?: Content;
  /** Whether `body` shows the legend itself, beside its plot. Exported pictures still take it from `legend`. */
  isLegendInBody?: boolean;
  /** One small switch beside the title, such as 2-D and 3-D. */
  toggle?: Content;
  /** The content of the heading's "⋯" menu: pickers, and the full wording. */
  menu?: Content;
  /** HTML over a main panel's square, such as a read-out. Position it absolutely. */
  overlay?: Content;
  /** Inline buttons after the caption's text, from `renderLinkButton`. */
  actions?: Content;
}

export interface Panel {
  /** The views that it needs from the engine. */
  getRequests(): ViewRequest[];
  /** Called on every frame in which anything changed. Lit touches only the values that differ. */
  render(): PanelContent;
  /** Paints its plots, once `render` has given them a size. */
  draw?(): void;
  /** The plot that can be exported. Without a `body`, the layout shows it as a square. */
  readonly plot?: PlotCanvas;
  /** Vector marks that replace the plot's "shading" layer in an exported SVG. */
  getVectorShading?(): Promise<Mark[]>;
  /** For a panel of several plots: all of them, which are exported in place of `plot`. */
  listSheetPlots?(): SheetPlot[];
}
