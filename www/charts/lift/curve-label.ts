// A label along a curve, at a position where it covers little else.

import type { Palette } from "../../marks/palette.js";
import { buildLineLabel, estimateTextWidth } from "../../marks/text.js";
import type { Size, TextMark } from "../../marks/types.js";

/** The positions tried, as fractions of the curve's length. The first that is free wins. */
const CANDIDATE_FRACTIONS = [0.7, 0.3, 0.82, 0.18, 0.6, 0.4, 0.5];
/** Each of those beside the curve, and then 12 pixels away, for points that lie along it. */
const CANDIDATES = [0, 12].flatMap((gap) => CANDIDATE_FRACTIONS.map((fraction) => [gap, fraction]));
const SAMPLE_SPACING_PX = 4;
/** The margin that the axes' ticks occupy. */
const EDGE_MARGIN_PX = 20;
const MAX_OBSTACLE_COUNT = 2000;

/** Evenly spaced [x, y] along a polyline in pixels. */
export function samplePolyline(polyline: readonly number[]): number[][] {
  const samples: number[][] = [];
  let distance = 0;
  for (let i = 2; i < polyline.length; i += 2) {
    const [x, y] = [polyline[i - 2], polyline[i - 1]];
    const [dx, dy] = [polyline[i] - x, polyline[i + 1] - y];
    const length = Math.hypot(dx, dy);
    for (; distance < length; distance += SAMPLE_SPACING_PX)
      samples.push([x + (dx * distance) / length, y + (dy * distance) / length]);
    distance -= length;
  }
  return samples;
}

/** The [x, y] of up to `MAX_OBSTACLE_COUNT` of the points in x, y, x, y, … */
export function listObstacles(positions: readonly number[]): number[][] {
  const step = Math.ceil(positions.length / (2 * MAX_OBSTACLE_COUNT));
  return Array.from({ length: positions.length / 2 / step }, (_, i) => positions.slice(2 * i * step, 2 * i * step + 2));
}

export interface CurveLabel {
  text: string;
  /** From `samplePolyline`. */
  curve: number[][];
  /** The [x, y] of what the text should not cover. */
  obstacles: number[][];
  color?: string;
  layer?: TextMark["layer"];
}

/** Empty if no stretch of the curve has room for the text. */
export function buildCurveLabel(
  { text, curve, obstacles, color, layer }: CurveLabel,
  size: Size,
  palette: Palette,
): TextMark[] {
  const { unit } = palette;
  const halfWidth = estimateTextWidth(text, 13 * unit) / 2;
  const reach = Math.round(halfWidth / SAMPLE_SPACING_PX);
  const margin = EDGE_MARGIN_PX * unit;
  const ordered = curve[0]?.[0] > curve[curve.length - 1]?.[0] ? [...curve].reverse() : curve;
  const everyObstacle = [...obstacles, ...curve];
  let best: { label: TextMark; coveredCount: number } | undefined;
  for (const [gap, fraction] of CANDIDATES) {
    const index = Math.round(fraction * ordered.length);
    const ends = [ordered[index - reach], ordered[index + reach]];
    if (
      !ends.every(
        (end) => end && end[0] > margin && end[0] < size.width && end[1] > margin && end[1] < size.height - margin,
      )
    )
      continue;
    for (const isBelow of [false, true]) {
      const label = buildLineLabel(text, ends.flat(), palette, { color, isBelow, layer });
      const [sin, cos] = [Math.sin, Math.cos].map((apply) => apply(((label.angle ?? 0) * Math.PI) / 180));
      label.x += (isBelow ? -gap : gap) * unit * sin;
      label.y -= (isBelow ? -gap : gap) * unit * cos;
      const isCovered = ([x, y]: number[]) => {
        const [along, above] = [(x - label.x) * cos + (y - label.y) * sin, (x - label.x) * sin - (y - label.y) * cos];
        return Math.abs(along) < halfWidth + 3 * unit && above > -4 * unit && above < 13.5 * unit;
      };
      const coveredCount = everyObstacle.filter(isCovered).length;
      if (coveredCount === 0) return [label];
      if (!best || coveredCount < best.coveredCount) best = { label, coveredCount };
    }
  }
  return best ? [best.label] : [];
}
