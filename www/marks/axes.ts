// Ticks, their labels and the axes' names.

import { ticks as getRoundValues } from "d3-array";
import { formatNumber } from "../text/format.js";
import type { Palette } from "./palette.js";
import type { Margins, Scale } from "./scale.js";
import { buildText, estimateTextWidth } from "./text.js";
import type { Mark } from "./types.js";

export type Tick = [value: number, label: string];

export interface Axis {
  name?: string;
  /** The default is round numbers. */
  ticks?: Tick[];
}

/** The margins that `buildOuterAxes` needs, for `getFrame`. */
export const OUTER_AXES_MARGINS: Margins = { left: 44, right: 10, top: 24, bottom: 38 };

/** Below this side, in pixels, a plot is a thumbnail and has no inner axes. */
const MIN_SIDE_FOR_AXES = 150;

function getRoundTicks(low: number, high: number, tickCount: number): Tick[] {
  // Far from the origin it takes many digits to tell the ticks apart.
  const digits = Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 2;
  const values = getRoundValues(low, high, Math.max(2, tickCount));
  return values.map((value) => [value, formatNumber(value, Math.min(Math.max(digits, 2), 16))]);
}

/** Labels just inside the left and bottom edges, for a plot whose data fills its whole square. */
export function buildInnerAxes(scale: Scale, palette: Palette, xAxis: Axis, yAxis: Axis): Mark[] {
  const { bounds, frame } = scale;
  const { unit } = palette;
  if (Math.min(frame.width, frame.height) < MIN_SIDE_FOR_AXES * unit) return [];
  const [left, right, bottom] = [frame.x + 7 * unit, frame.x + frame.width - 7 * unit, frame.y + frame.height];
  const nameStyle = { fontSize: 13 * unit, fill: palette.ink, opacity: 0.85 };
  const marks = [
    buildText(xAxis.name ?? "", right, bottom - 7 * unit, palette, { ...nameStyle, anchor: "end" }),
    buildText(yAxis.name ?? "", left, frame.y + 17 * unit, palette, { ...nameStyle, anchor: "start" }),
  ];
  const maxX = right - estimateTextWidth(xAxis.name ?? "", 13 * unit) - 4 * unit;
  let minX = frame.x + 4 * unit;
  for (const [value, label] of xAxis.ticks ?? getRoundTicks(bounds.left, bounds.right, frame.width / (140 * unit))) {
    const [x, halfWidth] = [scale.toPixelX(value), estimateTextWidth(label, 12 * unit) / 2];
    if (x - halfWidth < minX || x + halfWidth > maxX) continue;
    marks.push(buildText(label, x, bottom - 7 * unit, palette));
    minX = x + halfWidth + 8 * unit;
  }
  const isClearOfCorners = ([value]: Tick) =>
    scale.toPixelY(value) > frame.y + 27 * unit && scale.toPixelY(value) < bottom - 24 * unit;
  let yTicks = yAxis.ticks ?? getRoundTicks(bounds.bottom, bounds.top, frame.height / (140 * unit));
  // One tick gives no scale.
  if (!yAxis.ticks && yTicks.filter(isClearOfCorners).length < 2) yTicks = getRoundTicks(bounds.bottom, bounds.top, 5);
  for (const [value, label] of yTicks.filter(isClearOfCorners)) {
    marks.push(buildText(label, left, scale.toPixelY(value) + 4 * unit, palette, { anchor: "start" }));
  }
  return marks.filter(({ text }) => text).map((mark) => ({ ...mark, layer: "axes" }));
}

/** Labels outside the frame, and a baseline. The y axis's name is horizontal, above its ticks. */
export function buildOuterAxes(scale: Scale, palette: Palette, xAxis: Axis, yAxis: Axis): Mark[] {
  const { bounds, frame } = scale;
  const { unit } = palette;
  const [right, bottom] = [frame.x + frame.width, frame.y + frame.height];
  const lines = [[frame.x, bottom, right, bottom]];
  const marks: Mark[] = [{ type: "path", lines, stroke: palette.neutral }];
  let minX = 0;
  for (const [value, label] of xAxis.ticks ?? getRoundTicks(bounds.left, bounds.right, frame.width / (80 * unit))) {
    const [x, halfWidth] = [scale.toPixelX(value), estimateTextWidth(label, 12 * unit) / 2];
    lines.push([x, bottom, x, bottom + 3 * unit]);
    if (x - halfWidth < minX || x + halfWidth > right + 10 * unit) continue;
    marks.push(buildText(label, x, bottom + 16 * unit, palette));
    minX = x + halfWidth + 4 * unit;
  }
  for (const [value, label] of getVerticalTicks(scale, palette, yAxis)) {
    // A long label shrinks to fit the margin.
    const fontSize = Math.min(12 * unit, (frame.x - 7 * unit) / estimateTextWidth(label, 1));
    const y = Math.max(scale.toPixelY(value) + 4 * unit, fontSize);
    marks.push(buildText(label, frame.x - 6 * unit, y, palette, { anchor: "end", fontSize }));
  }
  const fill = palette.ink;
  if (xAxis.name) marks.push(buildText(xAxis.name, frame.x + frame.width / 2, bottom + 32 * unit, palette, { fill }));
  if (yAxis.name) marks.push(buildText(yAxis.name, 6 * unit, frame.y - 9 * unit, palette, { fill, anchor: "start" }));
  return marks.map((mark) => ({ ...mark, layer: "axes" }));
}

/** A horizontal line at each tick of `yAxis`, to paint under the data. */
export function buildGridLines(scale: Scale, palette: Palette, yAxis: Axis = {}): Mark {
  const { x, width } = scale.frame;
  const rows = getVerticalTicks(scale, palette, yAxis).map(([value]) => scale.toPixelY(value));
  return { type: "path", lines: rows.map((y) => [x, y, x + width, y]), stroke: palette.grid, layer: "axes" };
}

function getVerticalTicks({ bounds, frame }: Scale, { unit }: Palette, { ticks }: Axis): Tick[] {
  return ticks ?? getRoundTicks(bounds.bottom, bounds.top, frame.height / (60 * unit));
}
