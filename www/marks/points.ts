// The data points, as every plot draws them. Classes differ in shape as well as in colour.

import { extent } from "d3-array";
import { getDivergingColor, type Palette } from "./palette.js";
import { CLASS_SHAPES } from "./shapes.js";
import type { Size, SymbolMark } from "./types.js";

/** Few distinct sizes and colours, so that each sprite is drawn once and copied. */
const RING_SIZE_COUNT = 4;
const TARGET_LEVEL_COUNT = 17;

/** The class index of a label that is ±1, or already a class index. */
export function getClassIndex(label: number): number {
  return Math.max(label, 0);
}

/** Smaller for more points and for smaller plots. */
export function getPointRadius(pointCount: number, { width, height }: Size, { unit }: Palette): number {
  const plotFactor = Math.min(0.5 + Math.min(width, height) / (800 * unit), 1.25);
  return Math.round(Math.min(Math.max(14 / pointCount ** 0.25, 1.3), 6) * plotFactor * unit * 4) / 4;
}

export interface PointSet {
  /** Pixel positions, as x, y, x, y, … */
  positions: readonly number[];
  radius: number;
  labels?: ArrayLike<number> | null;
  /** For regression, in place of `labels`: the points take their colour from the diverging scale. */
  targets?: ArrayLike<number> | null;
  /** The values at the two ends of that scale. The default is the range of `targets`. */
  targetRange?: readonly number[];
  /** These are drawn hollow. */
  holdoutIndices?: Iterable<number>;
  isVisible?(index: number): boolean;
}

export function buildPointMarks(points: PointSet, palette: Palette): SymbolMark[] {
  const { positions, radius, labels, targets, isVisible } = points;
  const holdoutIndices = new Set(points.holdoutIndices);
  const values = targets ?? labels ?? [];
  const [low = 0, high = 0] = points.targetRange ?? extent(Array.from(targets ?? []));
  const getLevel = (value: number) =>
    Math.round((high > low ? Math.min(Math.max((value - low) / (high - low), 0), 1) : 0.5) * (TARGET_LEVEL_COUNT - 1));

  const createGroup = (level: number, isHeldOut: boolean): SymbolMark => {
    const color = targets
      ? getDivergingColor((2 * level) / (TARGET_LEVEL_COUNT - 1) - 1, palette)
      : palette.classColors[level];
    const rim = targets ? palette.muted : radius > 2.5 ? palette.paper : undefined;
    const paint = isHeldOut
      ? { fill: palette.paper, stroke: color, strokeWidth: Math.min(radius / 2.4, 1.6 * palette.unit) }
      : { fill: color, stroke: rim, strokeWidth: 0.7 * palette.unit };
    // The middle of the diverging scale is invisible as an outline, so held-out targets differ in shape.
    const style = targets && isHeldOut ? { fill: color, stroke: rim, shape: "diamond" as const } : paint;
    const shape = targets ? "circle" : CLASS_SHAPES[level];
    return { type: "symbol", positions: [], indices: [], shape, radius, ...style };
  };

  const groups: SymbolMark[] = [];
  for (let i = 0; i < Math.min(values.length, positions.length / 2); i++) {
    if (isVisible && !isVisible(i)) continue;
    const [level, isHeldOut] = [targets ? getLevel(values[i]) : getClassIndex(values[i]), holdoutIndices.has(i)];
    const groupIndex = level + (isHeldOut ? TARGET_LEVEL_COUNT : 0);
    groups[groupIndex] ??= createGroup(level, isHeldOut);
    groups[groupIndex].positions.push(positions[2 * i], positions[2 * i + 1]);
    groups[groupIndex].indices?.push(i);
  }
  return groups.filter(Boolean);
}

function selectPoints(positions: readonly number[], allIndices: readonly number[]) {
  const indices = allIndices.filter((i) => 2 * i < positions.length);
  return {
    type: "symbol" as const,
    indices,
    positions: indices.flatMap((i) => [positions[2 * i], positions[2 * i + 1]]),
  };
}

/** A ring around each support vector, wider for a larger |alpha|. The more rings, the fainter, so that none buries the data. */
export function buildSupportMarks(
  positions: readonly number[],
  alpha: readonly number[],
  radius: number,
  { ink, unit }: Palette,
): SymbolMark[] {
  const maxWeight = alpha.reduce((max, weight) => Math.max(max, Math.abs(weight)), 0);
  // Among update counts of 1 and 2, neither deserves the largest ring.
  const fullWeight = alpha.every(Number.isInteger) ? Math.max(maxWeight, RING_SIZE_COUNT) : maxWeight;
  const groups = Array.from({ length: RING_SIZE_COUNT }, (): number[] => []);
  alpha.forEach((weight, i) => {
    if (weight !== 0) groups[Math.ceil((Math.abs(weight) / fullWeight) * RING_SIZE_COUNT) - 1]?.push(i);
  });
  const supportCount = groups.reduce((sum, group) => sum + group.length, 0);
  return groups.map((indices, sizeIndex) => ({
    ...selectPoints(positions, indices),
    shape: "circle",
    radius: radius * (1.85 + 0.2 * sizeIndex),
    stroke: ink,
    strokeWidth: Math.min(radius / 3.4, unit) * (1 + 0.2 * sizeIndex),
    opacity: Math.round(Math.min(Math.max(18 / supportCount, 0.12), 0.6) * 20) / 20,
    layer: "support",
  }));
}

/** A cross over each misclassified point, small enough to leave its class visible. */
export function buildMistakeMark(
  positions: readonly number[],
  indices: readonly number[],
  radius: number,
  { ink, paper, unit, isDark }: Palette,
): SymbolMark {
  const paint = { fill: ink, stroke: isDark && radius > 2.5 ? paper : undefined, strokeWidth: 0.5 * unit };
  return { ...selectPoints(positions, indices), shape: "cross", radius: 0.5 * radius, ...paint };
}

/** A ring around each hovered or picked point. */
export function buildHighlightMark(
  positions: readonly number[],
  indices: readonly number[],
  palette: Palette,
): SymbolMark {
  const { accent, unit } = palette;
  return {
    ...selectPoints(positions, indices),
    shape: "circle",
    radius: 10 * unit,
    stroke: accent,
    strokeWidth: 2.5 * unit,
  };
}

/** The index of the point nearest to (x, y), if one is within `maxDistance` pixels. */
export function findNearestPoint(
  positions: readonly number[],
  [x, y]: readonly number[],
  maxDistance: number,
): number | undefined {
  let nearestIndex: number | undefined;
  let minSquaredDistance = maxDistance ** 2;
  for (let i = 0; i < positions.length; i += 2) {
    const squaredDistance = (positions[i] - x) ** 2 + (positions[i + 1] - y) ** 2;
    if (squaredDistance <= minSquaredDistance) [nearestIndex, minSquaredDistance] = [i / 2, squaredDistance];
  }
  return nearestIndex;
}
