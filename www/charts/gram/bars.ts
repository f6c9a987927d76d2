// The leading eigenvalues as bars on a log scale, each over its eigenfunction and its share of the labels.

import type { Eigenvalues } from "../../../build/wasm.js";
import type { Palette } from "../../marks/palette.js";
import { getOutline } from "../../marks/scale.js";
import { buildText, estimateTextWidth } from "../../marks/text.js";
import type { Mark, PlotLayers, Rect, Size } from "../../marks/types.js";
import { formatInteger, formatNumber } from "../../text/format.js";
import type { ChartData } from "../chart.js";
import { hasRoomForText } from "../lift/layers.js";
import { buildThumbnail } from "./thumbnails.js";

const MIN_COLUMN_COUNT = 5;
const MIN_ANNOTATED_HEIGHT = 260;
const MAX_TAIL_BAR_COUNT = 12;
/** A negative bar is never shorter than this many decades, so that it always shows. */
const MIN_NEGATIVE_DECADES = 0.3;
/** From this share of the labels up, a bar is emphasized; and below this total, none explains them. */
const MIN_DOMINANT_SHARE = 0.4;
const MIN_TOTAL_SHARE = 0.15;
const PRESET_NAMES: Record<string, string> = { rings: "the rings", xor: "the XOR" };

/** The base-10 logarithms of the magnitudes at the zero line, at the top and at the bottom of the axis. */
export interface LogRange {
  base: number;
  top: number;
  bottom: number;
}

export interface EigenvalueLayers extends PlotLayers {
  /** The area of each eigenfunction's bar and thumbnail. */
  columns: Rect[];
  range?: LogRange;
}

export function formatShare(share: number): string {
  return `${Math.min(Math.round(100 * share), share < 1 - 1e-9 ? 99 : 100)}%`;
}

const formatCompact = new Intl.NumberFormat("en", { notation: "compact" }).format;

/** In about four characters. */
function formatEigenvalue(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude >= 1e4 && magnitude < 1e9) return formatCompact(value).replace("-", "−");
  return formatNumber(value, magnitude < 0.01 || magnitude >= 1e9 ? 1 : magnitude >= 100 ? 3 : 2);
}

/** The eigenvalues that get a wide bar, the other positive ones, and the negative ones from the largest down. */
function partitionEigenvalues({ eigenvalues, tolerance, eigenfunctions, trainingCount }: Eigenvalues) {
  if (trainingCount === undefined) {
    const leading = eigenvalues.map((value) => (Math.abs(value) > tolerance ? value : 0));
    return { leading, tail: [], negatives: [] };
  }
  const positives = eigenvalues.filter((value) => value > tolerance);
  const negatives = eigenvalues.filter((value) => value < -tolerance);
  return {
    leading: positives.slice(0, eigenfunctions.length),
    tail: positives.slice(eigenfunctions.length),
    negatives,
  };
}

/** Includes `heldRange`, so that during a drag the axis moves only if a bar would leave it. */
function getLogRange(values: number[], hasTail: boolean, heldRange?: LogRange): LogRange {
  const [positiveLogs, negativeLogs] = [1, -1].map((sign) =>
    values.filter((value) => sign * value > 0).map((value) => Math.log10(sign * value)),
  );
  const smallestLog = Math.min(...(positiveLogs.length > 1 ? positiveLogs : [...positiveLogs, ...negativeLogs]));
  const lowest = Number.isFinite(smallestLog) ? Math.floor(smallestLog - (hasTail ? 0.6 : 0.3)) : 0;
  const base = heldRange && heldRange.base < smallestLog - 0.05 ? heldRange.base : lowest;
  const top = Math.max(Math.ceil(2 * Math.max(...positiveLogs)) / 2, base + 1, heldRange?.top ?? base);
  const negativeExtent = negativeLogs.length > 0 ? Math.max(...negativeLogs, base + MIN_NEGATIVE_DECADES) : base;
  return {
    base,
    top,
    bottom:
      heldRange && heldRange.bottom > heldRange.base ? Math.max(negativeExtent, heldRange.bottom) : negativeExtent,
  };
}

export function buildEigenvalueLayers(
  data: ChartData,
  view: Eigenvalues,
  size: Size,
  heldRange?: LogRange,
): EigenvalueLayers {
  const { palette, scene } = data;
  const { ink, neutral, danger, unit } = palette;
  const { eigenfunctions } = view;
  if (view.eigenvalues.length === 0) return { marks: [], columns: [] };
  const { leading, tail, negatives } = partitionEigenvalues(view);
  const hasText = hasRoomForText(size, unit);
  const values = [...leading, ...negatives.slice(-1)];
  const range = getLogRange(values, tail.length > 0, heldRange);

  // Columns: the leading bars, then the tail, then the most negative bar.
  const [left, right] = hasText ? [38 * unit, size.width - 8 * unit] : [5 * unit, size.width - 5 * unit];
  const tailColumnCount = Number(tail.length > 0 || negatives.length > 1);
  const columnWidth = (right - left) / Math.max(values.length + tailColumnCount, MIN_COLUMN_COUNT);
  const gap = Math.min(0.05 * columnWidth + unit / 2, 3 * unit);
  const getColumnX = (index: number) => left + columnWidth * (index < leading.length ? index : index + tailColumnCount);
  const side = columnWidth - 2 * gap;
  const thumbnailY = size.height - (eigenfunctions.length === 0 ? 6 * unit : side + (hasText ? 48 : 5) * unit);
  const hasAnnotation =
    view.verdict === "passes" && eigenfunctions.length > 0 && size.height >= MIN_ANNOTATED_HEIGHT * unit;
  const topY = (hasAnnotation ? 70 : hasText ? 42 : 7) * unit;
  const bottomY = thumbnailY - (hasText ? (range.bottom > range.base ? 22 : 9) : 3) * unit;
  const decadeHeight = (bottomY - topY) / (range.top + range.bottom - 2 * range.base);
  const zeroY = topY + (range.top - range.base) * decadeHeight;
  const getY = (value: number) => {
    const decades = Math.max(Math.log10(Math.abs(value)) - range.base, value < 0 ? MIN_NEGATIVE_DECADES : 0);
    return zeroY - Math.sign(value) * decades * decadeHeight;
  };
  const getBar = (value: number, x: number, width: number): Rect => ({
    x,
    y: Math.min(getY(value), zeroY),
    width,
    height: Math.abs(getY(value) - zeroY),
  });

  const shares = eigenfunctions.map(({ labelShare }) => labelShare);
  const maxShare = Math.max(...shares);
  const dominantIndex = maxShare >= MIN_DOMINANT_SHARE ? shares.indexOf(maxShare) : undefined;
  const bars = values.map((value, index) => getBar(value, getColumnX(index) + 0.13 * columnWidth, 0.74 * columnWidth));
  const marks: Mark[] = bars.map((bar, index) => {
    const fill = values[index] < 0 ? danger : index === dominantIndex ? ink : neutral;
    return { type: "rect", rects: [bar], fill, cornerRadius: Math.min(3 * unit, bar.height / 2) };
  });
  const tailX = left + leading.length * columnWidth + gap;
  const tailStep = side / MAX_TAIL_BAR_COUNT;
  const getTailBar = (value: number, index: number) => getBar(value, tailX + index * tailStep, 0.7 * tailStep);
  const minMagnitude = 10 ** (range.base + MIN_NEGATIVE_DECADES);
  const negativeTail = negatives.slice(-1 - MAX_TAIL_BAR_COUNT, -1).filter((value) => value <= -minMagnitude);
  marks.push(
    { type: "rect", rects: tail.slice(0, MAX_TAIL_BAR_COUNT).map(getTailBar), fill: neutral },
    {
      type: "rect",
      rects: negativeTail.map((value, index) => getTailBar(value, index + MAX_TAIL_BAR_COUNT - negativeTail.length)),
      fill: danger,
      opacity: 0.6,
    },
  );

  const thumbnails = eigenfunctions.map((_, index) => ({
    x: getColumnX(index) + gap,
    y: thumbnailY,
    width: side,
    height: side,
  }));
  thumbnails.forEach((rect, index) => {
    marks.push(...buildThumbnail(data, eigenfunctions[index].thumbnail, view.sampleIndices, rect));
    const stroke = index === scene.eigenfunction ? palette.accent : index === dominantIndex ? ink : undefined;
    if (stroke) marks.push({ type: "path", lines: [getOutline(rect)], stroke, strokeWidth: (hasText ? 2 : 1) * unit });
  });
  const columns = thumbnails.map(({ x }) => ({
    x: x - gap,
    y: topY - 18 * unit,
    width: columnWidth,
    height: thumbnailY + side - topY + 42 * unit,
  }));
  if (!hasText) return { marks, columns, range };

  const fitText = (text: string, fontSize: number, maxWidth: number) =>
    Math.min(fontSize * unit, maxWidth / estimateTextWidth(text, 1));
  const labels: Mark[] = values.map((value, index) => {
    const text = formatEigenvalue(value);
    const style = {
      fontSize: fitText(text, 12, columnWidth * 1.05),
      fill: value < 0 ? danger : palette.muted,
      halo: palette.surface,
    };
    return buildText(
      text,
      getColumnX(index) + columnWidth / 2,
      getY(value) + (value < 0 ? 14 : -5) * unit,
      palette,
      style,
    );
  });
  shares.forEach((share, index) => {
    const style = index === dominantIndex ? { fill: ink, isBold: true } : {};
    labels.push(
      buildText(formatShare(share), thumbnails[index].x + side / 2, thumbnailY + side + 17 * unit, palette, {
        fontSize: fitText("00%", 13, side),
        ...style,
      }),
    );
  });
  if (tailColumnCount > 0) {
    const count = formatInteger(tail.length + Math.max(negatives.length - 1, 0));
    const y = thumbnailY + side / 2;
    labels.push(
      ...[count, "more"].map((text, row) =>
        buildText(text, tailX + side / 2, y + (13 * row - 2) * unit, palette, { fontSize: 11 * unit }),
      ),
    );
  }
  if (shares.length > 0) {
    const text = `share of the ${data.model?.targets ? "targets" : "labels"} that each feature explains`;
    labels.push(
      buildText(text, right, size.height - 10 * unit, palette, { anchor: "end", fontSize: fitText(text, 12, right) }),
    );
    if (hasAnnotation)
      labels.push(...buildAnnotation(getAnnotation(data, shares, dominantIndex), bars, dominantIndex, right, palette));
  }

  const tickStep = Math.ceil((30 * unit) / decadeHeight);
  const ticks = range.bottom > range.base ? [0] : [10 ** range.base];
  for (let log = range.base + tickStep; log <= Math.max(range.top, range.bottom); log += tickStep) {
    if (log <= range.top) ticks.push(10 ** log);
    if (log <= range.bottom) ticks.push(-(10 ** log));
  }
  const axis: Mark[] = ticks.map((value) => {
    const text = formatEigenvalue(value);
    return buildText(text, left - 5 * unit, getY(value) + 4 * unit, palette, {
      anchor: "end",
      fontSize: fitText(text, 12, left - 7 * unit),
    });
  });
  axis.push(
    buildText("Gram eigenvalues", 7 * unit, 17 * unit, palette, {
      anchor: "start",
      fontSize: 13 * unit,
      fill: ink,
      opacity: 0.85,
    }),
  );
  const gridLines = ticks.map((value) => [left, getY(value), right, getY(value)]);
  return {
    background: [{ type: "path", lines: gridLines, stroke: palette.grid, layer: "axes" }],
    marks,
    labels: [...labels, ...axis.map((mark): Mark => ({ ...mark, layer: "axes" }))],
    columns,
    range,
  };
}

/** The lines of the note over the dominant bar, or over all bars where none explains the labels. */
function getAnnotation({ scene, model }: ChartData, shares: number[], dominantIndex?: number): string[] {
  const noun = model?.targets ? "the targets" : "the labels";
  if (dominantIndex === undefined)
    return shares.reduce((sum, share) => sum + share) < MIN_TOTAL_SHARE ? ["none of these", `fits ${noun}`] : [];
  const presetName = scene.points || shares[dominantIndex] < 0.7 ? undefined : PRESET_NAMES[scene.preset ?? ""];
  return presetName ? ["this one is", presetName] : ["this one fits", `${noun} best`];
}

function buildAnnotation(
  lines: string[],
  bars: Rect[],
  barIndex: number | undefined,
  right: number,
  palette: Palette,
): Mark[] {
  if (lines.length === 0) return [];
  const { ink, unit } = palette;
  const width = Math.max(...lines.map((line) => estimateTextWidth(line, 12 * unit)));
  const bar = barIndex === undefined ? undefined : bars[barIndex];
  const x = Math.min(bar?.x ?? right, right - width);
  const covered = bars.filter((other) => other.x + other.width > x && other.x < x + width);
  const y = Math.max(Math.min(...covered.map((other) => other.y), bars[bars.length - 1].y) - 26 * unit, 46 * unit);
  const anchor = x === bar?.x ? "start" : "end";
  const style = { fontSize: 13 * unit, isBold: true, fill: ink, halo: palette.surface, anchor } as const;
  const marks: Mark[] = lines.map((line, row) =>
    buildText(line, anchor === "end" ? right : x, y + 15 * unit * (row - 1), palette, style),
  );
  if (bar && bar.y - y > 40 * unit) {
    const centerX = bar.x + bar.width / 2;
    marks.push({
      type: "path",
      lines: [[centerX, y + 5 * unit, centerX, bar.y - 19 * unit]],
      stroke: ink,
      strokeWidth: unit,
    });
  }
  return marks;
}
