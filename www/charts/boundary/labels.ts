// The text on the main plot: callouts that name its curves, contour values, and notes on what it cannot show.

import type { Scale } from "../../marks/scale.js";
import { buildCallout, buildText } from "../../marks/text.js";
import type { Mark } from "../../marks/types.js";
import { formatCount, formatNumber } from "../../text/format.js";
import type { BoundaryData } from "./data.js";
import { getPathStyles } from "./styles.js";
import { isPriorShown } from "./text.js";

/** Below this side, in pixels, a plot has no room for callouts. */
const MIN_SIDE_FOR_CALLOUTS = 240;
/** The spacing, in pixels, of the positions along a curve that a leader line may end at. */
const TARGET_SPACING_PX = 6;
const MAX_TARGET_COUNT = 2000;

export function buildLabels(data: BoundaryData, scale: Scale, positions: readonly number[]): Mark[] {
  const { width, height } = scale.frame;
  const notes = buildNotes(data, scale);
  if (Math.min(width, height) < MIN_SIDE_FOR_CALLOUTS * data.palette.unit) return notes;
  // The author's labels replace the automatic ones, and a comparison would repeat them in every plot.
  const hasCallouts = !data.scene.annotations?.length && !data.isCompared;
  return [
    ...buildLevelLabels(data, scale),
    ...buildMarginWidth(data, scale),
    ...(hasCallouts ? buildCallouts(data, scale, positions, notes.length > 0) : []),
    ...notes,
  ];
}

/** No key hides these, because the picture would mislead without them. */
function buildNotes({ scene, palette, view, model, featureCount, isTrained }: BoundaryData, { frame }: Scale): Mark[] {
  const isModelHidden =
    scene.hide?.includes("boundary") && (scene.hide.includes("shading") || view.shading !== "decision");
  const notes = [
    isTrained && !isModelHidden && model.stop === "epochs" && "not converged",
    featureCount > 2 && `2-D slice of ${featureCount}-D`,
    view.outsideCount > 0 && `${formatCount(view.outsideCount, "point")} outside the view`,
    view.undefinedRegion.length > 0 && "grey: f is not finite",
  ].filter((note) => typeof note === "string");
  const { unit, ink, surface } = palette;
  const style = { anchor: "end", fill: ink, halo: surface, fontSize: Math.min(12 * unit, frame.width / 12) } as const;
  return notes.map((note, i) =>
    buildText(note, frame.width - 7 * unit, frame.height - (26 + 15 * i) * unit, palette, style),
  );
}

function buildCallouts(data: BoundaryData, scale: Scale, positions: readonly number[], hasNotes: boolean): Mark[] {
  const { palette, view, isRegression, featureCount } = data;
  const { frame } = scale;
  // The notes, in the bottom right corner, count as many points.
  const obstacles = hasNotes ? positions.concat(...Array(50).fill([frame.width - 60, frame.height - 36])) : positions;
  const findTargets = (lines: number[][]) => sampleLines(scale.toPixelLines(lines));
  if (data.liftLine.length > 0)
    return buildCallout(
      { text: "your line", targets: findTargets(data.liftLine), frame, obstacles, color: palette.accent },
      palette,
    );
  const curveName = isPriorShown(data)
    ? "prior mean"
    : view.terms.length > 0
      ? "their sum, f"
      : isRegression
        ? "fitted curve"
        : "learned f";
  const [text, lines] =
    featureCount === 1
      ? [curveName, view.curve]
      : [featureCount > 2 ? "boundary in this slice" : "learned boundary", view.zero];
  return buildCallout({ text, targets: findTargets(lines), frame, obstacles, layer: "boundary" }, palette);
}

/** Positions along `lines` at most `TARGET_SPACING_PX` apart, since a straight stretch has no vertices. */
function sampleLines(lines: number[][]): number[] {
  const samples: number[] = [];
  for (const line of lines) {
    for (let i = 0; i + 3 < line.length && samples.length < 2 * MAX_TARGET_COUNT; i += 2) {
      const [dx, dy] = [line[i + 2] - line[i], line[i + 3] - line[i + 1]];
      const stepCount = Math.min(Math.ceil(Math.hypot(dx, dy) / TARGET_SPACING_PX), 200);
      for (let step = 0; step < stepCount; step++)
        samples.push(line[i] + (dx * step) / stepCount, line[i + 1] + (dy * step) / stepCount);
    }
  }
  return samples;
}

/** Each level's value, on its contour, clear of the axes and of the other values. */
function buildLevelLabels({ palette, view }: BoundaryData, scale: Scale): Mark[] {
  const { unit, ink, surface } = palette;
  const { width, height } = scale.frame;
  const occupied: number[][] = [];
  return view.levels.flatMap(({ value, lines }) => {
    const samples = sampleLines(scale.toPixelLines(lines));
    let [best, minDistance]: [number[] | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (let i = 0; i < samples.length; i += 2) {
      const [x, y] = [samples[i], samples[i + 1]];
      const isInside = Math.min(x, y, width - x, height - y) > 34 * unit;
      // Nearest to the horizontal midline, so that the values hold still while a slider moves.
      const distance = Math.abs(y - height / 2) + 0.05 * x;
      if (isInside && distance < minDistance && occupied.every(([u, v]) => Math.hypot(u - x, v - y) > 30 * unit))
        [best, minDistance] = [[x, y], distance];
    }
    if (!best) return [];
    occupied.push(best);
    const style = { fill: ink, halo: surface, isBold: true, fontSize: 11 * unit, layer: "boundary" } as const;
    return [buildText(formatNumber(value, 6), best[0], best[1] + 4 * unit, palette, style)];
  });
}

/** A dimension line across a linear SVM's margin, with its length. */
function buildMarginWidth({ palette, view }: BoundaryData, scale: Scale): Mark[] {
  if (!view.marginWidth) return [];
  const { unit, ink, surface } = palette;
  const [x0, y0, x1, y1] = scale.toPixels(view.marginWidth.segment);
  const length = Math.hypot(x1 - x0, y1 - y0) || 1;
  const [dx, dy] = [((y1 - y0) / length) * 4 * unit, ((x0 - x1) / length) * 4 * unit];
  const lines = [
    [x0, y0, x1, y1],
    [x0 - dx, y0 - dy, x0 + dx, y0 + dy],
    [x1 - dx, y1 - dy, x1 + dx, y1 + dy],
  ];
  const isRightOfCenter = x0 + x1 > scale.frame.width;
  const [x, y] = [(x0 + x1) / 2 + (isRightOfCenter ? -10 : 10) * unit, (y0 + y1) / 2 + 4 * unit];
  const style = {
    anchor: isRightOfCenter ? "end" : "start",
    fill: ink,
    halo: surface,
    isBold: true,
    layer: "margins",
  } as const;
  return [
    { type: "path", lines, ...getPathStyles(palette).marginWidth },
    buildText(`2/‖w‖ = ${formatNumber(view.marginWidth.width)}`, x, y, palette, style),
  ];
}
