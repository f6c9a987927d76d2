// Points along one axis, in a row for each class.

import type { Palette } from "../marks/palette.js";
import type { Scale } from "../marks/scale.js";
import { buildText } from "../marks/text.js";
import type { Mark } from "../marks/types.js";

/** Multiples of the golden ratio spread evenly, so the jitter needs no random numbers and holds still. */
const JITTER_STEP = 0.618034;
const MAX_LABEL_LENGTH = 9;

/** The left margin that the row labels need. */
export const ROW_LABEL_MARGIN = 56;

/** Pixel positions. Row k spans k to k + 1 on the vertical axis of `scale`; values are clamped to its width. */
export function layOutStrip(scale: Scale, values: readonly number[], getRow: (index: number) => number): number[] {
  const { left, right } = scale.bounds;
  const getHeight = (index: number) => getRow(index) + 0.18 + 0.64 * ((index * JITTER_STEP) % 1);
  return scale.toPixels(values.flatMap((value, index) => [Math.min(Math.max(value, left), right), getHeight(index)]));
}

/** Each row's name, in the left margin. */
export function buildRowLabels(scale: Scale, names: readonly string[], palette: Palette): Mark[] {
  return names.map((name, row) => {
    const characters = [...name];
    const text = characters.length > MAX_LABEL_LENGTH ? `${characters.slice(0, MAX_LABEL_LENGTH - 2).join("")}…` : name;
    const [x, y] = [scale.frame.x - 5 * palette.unit, scale.toPixelY(row + 0.5) + 4 * palette.unit];
    return buildText(text, x, y, palette, { anchor: "end", fontSize: 10.5 * palette.unit, layer: "axes" });
  });
}
