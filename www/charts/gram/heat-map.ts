// The Gram matrix itself, sorted by class or by target.

import type { GramSample } from "../../../build/wasm.js";
import { getDivergingColor } from "../../marks/palette.js";
import { getClassIndex } from "../../marks/points.js";
import { getOutline } from "../../marks/scale.js";
import { buildText } from "../../marks/text.js";
import type { Mark, Rect, RectMark, Size } from "../../marks/types.js";
import { formatNumber } from "../../text/format.js";
import type { ChartData } from "../chart.js";

/** Up to this many rows, each cell shows its number. */
const MAX_NUMBERED_ROW_COUNT = 6;
const SHADE_COUNT = 24;

/** The square of cells, with room at its left and top for the classes' stripes. */
function getMatrixRect({ width, height }: Size): Rect {
  const side = 0.92 * Math.min(width, height);
  return { x: (width - side) / 2 + 0.01 * side, y: (height - side) / 2 + 0.01 * side, width: side, height: side };
}

/** The row and the column at a pixel position. */
export function findCell(size: Size, { indices }: GramSample, [x, y]: number[]): number[] | undefined {
  const rect = getMatrixRect(size);
  const cell = [y - rect.y, x - rect.x].map((offset) => Math.floor((offset / rect.width) * indices.length));
  return cell.every((index) => index >= 0 && index < indices.length) ? cell : undefined;
}

export function getCellRect(size: Size, { indices }: GramSample, [row, column]: number[]): Rect {
  const { x, y, width } = getMatrixRect(size);
  const side = width / indices.length;
  return { x: x + column * side, y: y + row * side, width: side, height: side };
}

export function buildHeatMap({ palette, model }: ChartData, matrix: GramSample, size: Size): Mark[] {
  const {
    indices,
    values,
    range: [low, high],
  } = matrix;
  const rowCount = indices.length;
  const isNumbered = rowCount <= MAX_NUMBERED_ROW_COUNT;
  // Shades span the values' own range, so that tiny and huge values read alike.
  const normalize = (value: number) =>
    low < 0 ? value / Math.max(-low, high) : high > low ? (value - low) / (high - low) : Math.sign(value);
  const groups = new Map<number, RectMark>();
  const numbers: Mark[] = [];
  values.forEach((value, index) => {
    const cell = getCellRect(size, matrix, [Math.floor(index / rowCount), index % rowCount]);
    const shade = Math.sign(normalize(value)) * Math.round(Math.sqrt(Math.abs(normalize(value))) * SHADE_COUNT);
    const opacity = (Math.abs(shade) / SHADE_COUNT) * (isNumbered ? 0.35 : 0.9);
    const group = groups.get(shade) ?? {
      type: "rect",
      rects: [],
      fill: shade < 0 ? palette.danger : palette.ink,
      opacity,
    };
    group.rects.push(cell);
    groups.set(shade, group);
    if (!isNumbered) return;
    const text = formatNumber(value, rowCount > 4 ? 2 : 3);
    const fontSize = Math.min(18 * palette.unit, (1.5 * cell.width) / Math.max(text.length, 3));
    numbers.push(
      buildText(text, cell.x + cell.width / 2, cell.y + cell.height / 2 + fontSize / 3, palette, {
        fontSize,
        fill: palette.ink,
      }),
    );
  });

  const rect = getMatrixRect(size);
  const thickness = 0.014 * rect.width;
  const stripes = indices.map((pointIndex, rank): Mark => {
    const { x, y, width, height } = getCellRect(size, matrix, [rank, rank]);
    const label = model?.labels?.[pointIndex];
    const fill =
      label === undefined
        ? getDivergingColor((2 * rank + 1) / rowCount - 1, palette)
        : palette.classColors[getClassIndex(label)];
    const rects = [
      { x, y: rect.y - 2 * thickness, width, height: thickness },
      { x: rect.x - 2 * thickness, y, width: thickness, height },
    ];
    return { type: "rect", rects, fill };
  });
  return [
    ...groups.values(),
    ...stripes,
    { type: "path", lines: [getOutline(rect)], stroke: palette.neutral },
    ...numbers,
  ];
}
