// The held-out scores of two classes, their ROC curve, and Platt's calibration with its reliability diagram.

import { bisector } from "d3-array";
import type { ScoresView } from "../../build/wasm.js";
import { buildOuterAxes, type Tick } from "../marks/axes.js";
import type { Palette } from "../marks/palette.js";
import { buildPointMarks, getPointRadius } from "../marks/points.js";
import { getFrame, getOutline, Scale } from "../marks/scale.js";
import { buildText } from "../marks/text.js";
import type { Mark, PlotLayers, Rect, Size } from "../marks/types.js";
import { getSideNames } from "../text/selection.js";
import type { Chart, ChartData } from "./chart.js";
import { buildRowLabels, layOutStrip, ROW_LABEL_MARGIN } from "./strip.js";

export interface ScoresLayers extends PlotLayers {
  /** The strip of scores, along which the threshold moves. */
  scale?: Scale;
}

const UNIT_SQUARE = { left: 0, right: 1, bottom: 0, top: 1 };
const UNIT_TICKS: Tick[] = [
  [0, "0"],
  [1, "1"],
];

/** The point of the ROC curve at which every score above `threshold` is predicted positive. */
export function findOperatingPoint({ calibration }: ScoresView, threshold: number): [number, number] {
  return calibration.roc[bisector((score: number) => -score).left(calibration.thresholds, -threshold)];
}

export function formatArea(area: number): string {
  // Never rounded up to 1, which always means a perfect ranking.
  return Math.min(area, area < 1 ? 0.999 : 1).toFixed(3);
}

function buildUnitPlot(frame: Rect, palette: Palette, names: { title: string; x: string; y: string }): [Scale, Mark[]] {
  const { unit, ink } = palette;
  const scale = new Scale(UNIT_SQUARE, frame);
  const [centerX, centerY, fontSize] = [frame.x + frame.width / 2, frame.y + frame.height / 2, 11 * unit];
  const marks: Mark[] = [
    { type: "path", lines: [getOutline(frame)], stroke: palette.grid },
    { type: "path", lines: scale.toPixelLines([[0, 0, 1, 1]]), stroke: palette.neutral, dash: [3 * unit, 3 * unit] },
    ...buildOuterAxes(scale, palette, { ticks: UNIT_TICKS }, { ticks: UNIT_TICKS }),
    buildText(names.title, frame.x, frame.y - 8 * unit, palette, { anchor: "start", isBold: true, fill: ink }),
    buildText(names.x, centerX, frame.y + frame.height + 16 * unit, palette, { fontSize }),
    buildText(names.y, frame.x - 7 * unit, centerY, palette, { fontSize, angle: -90 }),
  ];
  return [scale, marks];
}

function buildRocPlot(view: ScoresView, threshold: number, frame: Rect, palette: Palette): Mark[] {
  const { unit, ink, accent, paper } = palette;
  const { roc, auc } = view.calibration;
  const names = { title: `ROC, area ${formatArea(auc)}`, x: "false positives", y: "true positives" };
  const [scale, marks] = buildUnitPlot(frame, palette, names);
  const [curve, positions] = scale.toPixelLines([roc.flat(), findOperatingPoint(view, threshold)]);
  return [
    { type: "path", lines: [[...curve, ...scale.toPixels([1, 0])]], fill: ink, opacity: 0.08 },
    ...marks,
    { type: "path", lines: [curve], stroke: ink, strokeWidth: 1.8 * unit },
    { type: "symbol", shape: "circle", positions, radius: 4.5 * unit, fill: accent, stroke: paper },
  ];
}

function buildReliabilityPlot({ calibration, scores }: ScoresView, frame: Rect, palette: Palette): Mark[] {
  const { unit, ink, paper } = palette;
  const [scale, marks] = buildUnitPlot(frame, palette, { title: "Reliability", x: "predicted P", y: "observed" });
  const bins = calibration.reliability.map(({ meanProbability, positiveFraction, pointCount }) => ({
    positions: scale.toPixels([meanProbability, positiveFraction]),
    radius: (2 + 6 * Math.sqrt(pointCount / scores.length)) * unit,
  }));
  return [
    ...marks,
    { type: "path", lines: [bins.flatMap(({ positions }) => positions)], stroke: ink, strokeWidth: unit },
    ...bins.map((bin): Mark => ({ type: "symbol", shape: "circle", ...bin, fill: ink, stroke: paper })),
  ];
}

export function buildScoresLayers(data: ChartData, size: Size, threshold: number): ScoresLayers {
  const { views, palette } = data;
  const view = views.scores;
  if (!view) return { marks: [] };
  const { unit, ink, accent, paper } = palette;
  const side = Math.min(size.width / 2 - 30 * unit, size.height / 2 - 44 * unit);
  const frame = getFrame(
    { ...size, height: size.height - side },
    { left: ROW_LABEL_MARGIN, right: 24, top: 24, bottom: 88 },
    unit,
  );
  const [left, right] = view.scoreRange;
  const scale = new Scale({ left, right, bottom: 0, top: 2 }, frame);
  const positions = layOutStrip(scale, view.scores, (index) => Number(view.isPositive[index]));
  const labels = view.labels;
  const radius = Math.min(getPointRadius(labels.length, size, palette), 3.2 * unit);

  const last = view.probabilities.length - 1;
  const curve = view.probabilities.flatMap((probability, i) => [left + ((right - left) * i) / last, 2 * probability]);
  const [x, frameRight] = [scale.toPixelX(threshold), frame.x + frame.width];
  const getSquare = (x: number) => ({ x, y: size.height - side - 22 * unit, width: side, height: side });
  const marks: Mark[] = [
    { type: "rect", rects: [frame], fill: palette.surface },
    ...buildPointMarks({ positions, radius, labels }, palette),
    { type: "path", lines: scale.toPixelLines([curve]), stroke: ink, strokeWidth: 1.8 * unit },
    ...buildOuterAxes(scale, palette, { name: "score f(x) of each held-out point" }, { ticks: [] }),
    ...buildRowLabels(scale, getSideNames(data.scene, view.classes, view.classCount), palette),
    buildText("P", frameRight + 11 * unit, scale.toPixelY(1) + 4 * unit, palette, { fill: ink, isBold: true }),
    ...UNIT_TICKS.map(([value, text]) =>
      buildText(text, frameRight + 11 * unit, scale.toPixelY(2 * value) + 4 * unit, palette),
    ),
    {
      type: "path",
      lines: [[x, frame.y - 8 * unit, x, frame.y + frame.height]],
      stroke: accent,
      strokeWidth: 2 * unit,
    },
    {
      type: "symbol",
      shape: "circle",
      positions: [x, frame.y - 10 * unit],
      radius: 7 * unit,
      fill: accent,
      stroke: paper,
    },
    ...buildRocPlot(view, threshold, getSquare(22 * unit), palette),
    ...buildReliabilityPlot(view, getSquare(size.width - side - 8 * unit), palette),
  ];
  return { marks, scale };
}

export const scoresChart: Chart<ScoresLayers> = {
  getRequests: () => [{ name: "scores" }],
  getText: () => ({ title: "A score is not a probability" }),
  buildLayers: (data, size) => buildScoresLayers(data, size, 0),
};
