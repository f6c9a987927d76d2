// Legend items, and their layout as marks for an exported picture.

import { getDivergingColor, mixColors, type Palette } from "./palette.js";
import { CLASS_SHAPES } from "./shapes.js";
import { buildText, estimateTextWidth } from "./text.js";
import type { LegendItem, Mark, Rect } from "./types.js";

const GRADIENT_STEP_COUNT = 16;

/** An item for each class name, in class order. */
export function getClassLegend(classNames: readonly string[], { classColors }: Palette): LegendItem[] {
  return classNames.map((label, i) => ({ type: "symbol", label, shape: CLASS_SHAPES[i], fill: classColors[i] }));
}

export function getSupportLegendItem(label: string, { muted }: Palette): LegendItem {
  return { type: "symbol", label, shape: "circle", stroke: muted, layer: "support" };
}

export function getMistakeLegendItem({ ink }: Palette): LegendItem {
  return { type: "symbol", label: "misclassified", shape: "cross", fill: ink };
}

/** The diverging colour scale. `maxOpacity` is the opacity of the shading at its two ends. */
export function getColorScaleItem(
  label: string,
  low: string,
  high: string,
  palette: Palette,
  maxOpacity = 0.5,
): LegendItem {
  const colors = [-maxOpacity, 0, maxOpacity].map((value) => getDivergingColor(value, palette));
  return { type: "gradient", label, low, high, colors, layer: "shading" };
}

/** At `unit` = 1. */
export function getSwatchWidth({ type }: LegendItem): number {
  return { symbol: 12, area: 12, line: 20, gradient: 48 }[type];
}

/** The sample of an item's mark, inside `rect`. */
export function buildSwatch(item: LegendItem, { x, y, width, height }: Rect): Mark[] {
  const [middle, unit] = [y + height / 2, height / 12];
  switch (item.type) {
    case "symbol":
      return [
        { strokeWidth: 1.2 * unit, ...item, positions: [x + width / 2, middle], radius: (item.fill ? 3.8 : 5) * unit },
      ];
    case "line":
      return [{ strokeWidth: 2 * unit, ...item, type: "path", lines: [[x, middle, x + width, middle]] }];
    case "area":
      return [{ ...item, type: "rect", rects: [{ x, y, width, height }], cornerRadius: 2 * unit }];
    case "gradient":
      return Array.from({ length: GRADIENT_STEP_COUNT }, (_, step) => {
        const position = ((step + 0.5) / GRADIENT_STEP_COUNT) * (item.colors.length - 1);
        const [from, to = from] = item.colors.slice(Math.floor(position));
        // Each step extends to the right edge, under the later ones, so that no seam shows.
        const offset = (step / GRADIENT_STEP_COUNT) * width;
        const rect = { x: x + offset, y: y + 2 * unit, width: width - offset, height: height - 4 * unit };
        return { type: "rect", rects: [rect], fill: mixColors(from, to, position % 1) };
      });
  }
}

/** The texts before and after an item's swatch. */
export function getLegendTexts(item: LegendItem): [string, string] {
  return item.type === "gradient"
    ? [item.label ? `${item.label}: ${item.low}` : item.low, item.high]
    : ["", item.label];
}

/** Lays `items` out in rows of at most `maxWidth`, from (0, 0). */
export function layOutLegend(
  items: readonly LegendItem[],
  maxWidth: number,
  palette: Palette,
): { marks: Mark[]; height: number } {
  const { unit } = palette;
  const [gap, rowHeight] = [5 * unit, 19 * unit];
  const marks: Mark[] = [];
  let [x, y] = [0, 0];
  for (const item of items) {
    const [before, after] = getLegendTexts(item);
    const [beforeWidth, afterWidth] = [before, after].map((text) =>
      text ? estimateTextWidth(text, 12 * unit) + gap : 0,
    );
    const width = getSwatchWidth(item) * unit;
    if (x > 0 && x + beforeWidth + width + afterWidth > maxWidth) [x, y] = [0, y + rowHeight];
    const swatchX = x + beforeWidth;
    if (before) marks.push(buildText(before, swatchX - gap, y + 13 * unit, palette, { anchor: "end" }));
    marks.push(
      ...buildSwatch(item, { x: swatchX, y: y + 3 * unit, width, height: 12 * unit }),
      buildText(after, swatchX + width + gap, y + 13 * unit, palette, { anchor: "start" }),
    );
    x = swatchX + width + afterWidth + 12 * unit;
  }
  return { marks, height: items.length > 0 ? y + rowHeight : 0 };
}
