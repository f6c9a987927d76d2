// The straight line that the reader draws on the main plot, through the two points in `guess`.

import type { Palette } from "../marks/palette.js";
import type { Scale } from "../marks/scale.js";
import { buildLineLabel } from "../marks/text.js";
import type { Mark } from "../marks/types.js";

export function buildGuessMarks(guess: number[] | undefined, scale: Scale, palette: Palette): Mark[] {
  if (!guess) return [];
  const [x0, y0, x1, y1] = scale.toPixels(guess);
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (length === 0) return [];
  // Long enough to cross the frame, which clips it.
  const extension = (scale.frame.width + scale.frame.height) / length;
  const [dx, dy] = [(x1 - x0) * extension, (y1 - y0) * extension];
  const { accent, unit } = palette;
  return [
    {
      type: "path",
      lines: [[x0 - dx, y0 - dy, x1 + dx, y1 + dy]],
      stroke: accent,
      strokeWidth: 2 * unit,
      dash: [7 * unit, 5 * unit],
    },
    buildLineLabel("your line", [x0, y0, x1, y1], palette, { color: accent }),
  ];
}
