// Reads the plots' palette from the style sheet, so that they follow the host's colours and type.

import { createPalette, formatColor, type Palette, parseColor } from "../marks/palette.js";
import { getContext } from "../plot/paint.js";

const DEFAULT_FONT_SIZE_PX = 15;

const resolvedColors = new Map<string, string>();

/** "#rrggbb" for any CSS colour. */
function resolveColor(color: string): string {
  let resolved = resolvedColors.get(color);
  if (!resolved) {
    const context = getContext({ width: 1, height: 1 });
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    resolved = formatColor(context.getImageData(0, 0, 1, 1).data.slice(0, 3));
    resolvedColors.set(color, resolved);
  }
  return resolved;
}

/** Lighter than #777, the grey that contrasts as well with black as with white. */
export function isLightColor(color: string): boolean {
  const [red, green, blue] = parseColor(resolveColor(color));
  return 0.3 * red + 0.6 * green + 0.1 * blue > 120;
}

/** `probe` has each custom property as the value of a colour property, which resolves it. */
export function readPalette(probe: Element): Palette {
  // Until its transition ends, the probe still has the old colours.
  for (const transition of probe.getAnimations()) transition.finish();
  const style = getComputedStyle(probe);
  return createPalette(isLightColor(style.color), {
    ink: resolveColor(style.color),
    paper: resolveColor(style.backgroundColor),
    negative: resolveColor(style.borderLeftColor),
    positive: resolveColor(style.borderRightColor),
    accent: resolveColor(style.borderTopColor),
    danger: resolveColor(style.borderBottomColor),
    font: style.fontFamily,
    unit: Number.parseFloat(style.fontSize) / DEFAULT_FONT_SIZE_PX || 1,
  });
}
