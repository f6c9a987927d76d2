// What the lift's charts share.

import type { Bounds } from "../../../build/wasm.js";
import { buildPointMarks, getPointRadius } from "../../marks/points.js";
import type { Scale } from "../../marks/scale.js";
import type { PlotLayers, Size, SymbolMark } from "../../marks/types.js";
import type { ChartData } from "../chart.js";

export interface LiftLayers extends PlotLayers {
  /** The pixel position of each data point, as x, y, x, y, … */
  positions: number[];
  /** Only where the reader's line is drawn. */
  line?: { scale: Scale; endpoints: number[] };
}

export function getLiftPointRadius({ model, palette }: ChartData, size: Size): number {
  return getPointRadius(model?.points.length ?? 0, size, palette);
}

export function buildLiftPoints(
  data: ChartData,
  size: Size,
  positions: number[],
  isVisible?: (index: number) => boolean,
): SymbolMark[] {
  const { model, summary, palette } = data;
  const radius = getLiftPointRadius(data, size);
  const { labels, targets } = model ?? {};
  const build = (isIncluded: (index: number) => boolean) => {
    const points = { positions, radius, labels, targets, holdoutIndices: summary?.holdoutIndices };
    return buildPointMarks(
      { ...points, isVisible: (index) => isIncluded(index) && (isVisible?.(index) ?? true) },
      palette,
    );
  };
  // A hyperplane between two of several classes says nothing about the others.
  const { classes, plane } = data.views.space ?? {};
  if (!plane || !labels || !classes || classes.count <= 2 || classes.negative === undefined) return build(() => true);
  const isInPair = (index: number) => labels[index] === classes.negative || labels[index] === classes.positive;
  return [...build((index) => !isInPair(index)).map((mark) => ({ ...mark, opacity: 0.18 })), ...build(isInPair)];
}

/** The two points at which the line normal · (u, v) = offset meets the edges of `bounds`, or none. */
export function clipLine([a, b]: readonly number[], offset: number, { left, right, bottom, top }: Bounds): number[] {
  const onSides = [left, right].map((u) => [u, (offset - a * u) / b]).filter(([, v]) => v >= bottom && v <= top);
  const onEnds = [bottom, top].map((v) => [(offset - b * v) / a, v]).filter(([u]) => u > left && u < right);
  const crossings = [...onSides, ...onEnds].sort(([u], [otherU]) => u - otherU);
  return crossings.length < 2 ? [] : [...crossings[0], ...crossings[crossings.length - 1]];
}

/** The polygon of the part of `bounds` where `side` × (normal · (u, v) − offset) is positive. */
export function clipHalfPlane(normal: readonly number[], offset: number, side: number, bounds: Bounds): number[] {
  const { left, right, bottom, top } = bounds;
  const corners = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  const scores = corners.map(([u, v]) => side * (normal[0] * u + normal[1] * v - offset));
  return corners.flatMap((corner, i) => {
    const next = (i + 1) % 4;
    const fraction = scores[i] / (scores[i] - scores[next]);
    const crossing = corner.map((value, axis) => value + fraction * (corners[next][axis] - value));
    return [...(scores[i] > 0 ? corner : []), ...(scores[i] > 0 !== scores[next] > 0 ? crossing : [])];
  });
}

/** Small plots, such as a phone's thumbnails, have no room for text. */
export function hasRoomForText({ width, height }: Size, unit: number): boolean {
  return Math.min(width, height) >= 150 * unit;
}
