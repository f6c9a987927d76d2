// An exported picture: one or more plots with their titles, over one legend.

import { layOutLegend } from "./legend.js";
import type { Palette } from "./palette.js";
import { buildText, wrapText } from "./text.js";
import type { LegendItem, PlotLayers, Size } from "./types.js";

/** Plots, each translated to (x, y), on a background of `paper`. Both renderers take one. */
export interface Sheet extends Size {
  groups: { x: number; y: number; size: Size; layers: PlotLayers }[];
  paper: string;
  font: string;
}

export interface SheetPlot {
  title?: string;
  /** A short result, under the plot. */
  note?: string;
  size: Size;
  layers: PlotLayers;
}

/** A grid of `plots`, all of the first one's size, with `columnCount` columns. */
export function layOutSheet(
  plots: readonly SheetPlot[],
  legend: readonly LegendItem[],
  palette: Palette,
  columnCount = plots.length,
): Sheet {
  const { unit, paper, font } = palette;
  const { width: plotWidth, height: plotHeight } = plots[0].size;
  const [padding, gap, lineHeight] = [8, 16, 20].map((length) => Math.round(length * unit));
  const titleStyle = { fontSize: 15 * unit, isBold: true, anchor: "start", fill: palette.ink } as const;
  const titles = plots.map(({ title = "" }) => wrapText(title, titleStyle.fontSize, plotWidth));
  const titleLineCount = Math.max(...titles.map((lines) => lines.length));
  const titleHeight = titleLineCount && titleLineCount * lineHeight + padding;
  const noteStyle = { fontSize: 13 * unit, anchor: "start" } as const;
  const notes = plots.map(({ note = "" }) => wrapText(note, noteStyle.fontSize, plotWidth));
  const rowHeight = titleHeight + plotHeight + Math.max(...notes.map((lines) => lines.length)) * lineHeight + gap;

  const groups = plots.flatMap(({ size, layers }, i): Sheet["groups"] => {
    const x = padding + (i % columnCount) * (plotWidth + gap);
    const y = padding + Math.floor(i / columnCount) * rowHeight;
    const labels = titles[i].map((line, row) => buildText(line, 0, (row + 0.8) * lineHeight, palette, titleStyle));
    const noteY = titleHeight + plotHeight + 0.85 * lineHeight;
    labels.push(...notes[i].map((line, row) => buildText(line, 0, noteY + row * lineHeight, palette, noteStyle)));
    const surface = { type: "rect" as const, rects: [{ x: 0, y: 0, ...size }], fill: palette.surface };
    return [
      { x, y, size, layers: { marks: [], labels } },
      { x, y: y + titleHeight, size, layers: { marks: [], labels: [surface] } },
      { x, y: y + titleHeight, size, layers },
    ];
  });
  const width = columnCount * (plotWidth + gap) - gap;
  const bottom = padding + Math.ceil(plots.length / columnCount) * rowHeight - gap + padding;
  const { marks: labels, height } = layOutLegend(legend, width, palette);
  groups.push({ x: padding, y: bottom, size: { width, height }, layers: { marks: [], labels } });
  return { width: width + 2 * padding, height: Math.ceil(bottom + (height && height + padding)), groups, paper, font };
}
