// The score along one hyperparameter, on the training points, the held-out points and the folds.

import { max, min, range } from "d3-array";
import type { SweepTrial, SweepView } from "../../build/wasm.js";
import { getKeyLabel } from "../controls/labels.js";
import { buildGridLines, buildOuterAxes, OUTER_AXES_MARGINS, type Tick } from "../marks/axes.js";
import type { Palette } from "../marks/palette.js";
import { getFrame, Scale } from "../marks/scale.js";
import type { LegendItem, Mark, PlotLayers } from "../marks/types.js";
import { formatCount, formatNumber, formatPercent } from "../text/format.js";
import { formatScore, formatSetting, getMetricName, STATUS_LABELS } from "../text/selection.js";
import type { Chart } from "./chart.js";

export interface SweepLayers extends PlotLayers {
  /** The pixel column of each of the sweep's values. */
  columns?: number[];
}

interface Series {
  label: string;
  stroke: string;
  dash?: number[];
  /** False for a series that is no score, and so has a line without points. */
  isScore: boolean;
  getValue(trial: SweepTrial): number | undefined;
}

/** The axis ends at this multiple of the best RMSE on unseen points, so that one blow-up leaves the rest legible. */
const MAX_RMSE_RATIO = 8;

function listSeries(sweep: SweepView, { ink, neutral, muted, isDark, unit }: Palette): Series[] {
  const green = isDark ? "#4fd1ab" : "#08806b";
  const getSupportFraction = ({ supportCount }: SweepTrial) =>
    sweep.isRegression || supportCount === undefined ? undefined : supportCount / sweep.trainingCount;
  const series: Series[] = [
    {
      label: "support vectors",
      stroke: neutral,
      dash: [2 * unit, 3 * unit],
      isScore: false,
      getValue: getSupportFraction,
    },
    { label: "training", stroke: muted, isScore: true, getValue: (trial) => trial.training },
    { label: "held out", stroke: ink, dash: [6 * unit, 3 * unit], isScore: true, getValue: (trial) => trial.holdout },
    { label: "cross-validated", stroke: green, isScore: true, getValue: (trial) => trial.validation },
  ];
  return series.filter(({ getValue }) => sweep.trials.some((trial) => Number.isFinite(getValue(trial))));
}

export function describeTrial({ key, isRegression }: SweepView, trial: SweepTrial): string {
  const { training, holdout, validation, supportCount, status } = trial;
  const scores = Object.entries({ "in training": training, "held out": holdout, "cross-validated": validation });
  const parts = scores.flatMap(([name, score]) =>
    score === undefined ? [] : `${formatScore(score, isRegression)} ${name}`,
  );
  if (supportCount !== undefined) parts.push(formatCount(supportCount, "support vector"));
  if (status !== "converged") parts.push(STATUS_LABELS[status]);
  return `At ${formatSetting(key, trial.value)}: ${isRegression && training !== undefined ? "RMSE " : ""}${parts.join(", ")}.`;
}

function getMaxRmse({ trials }: SweepView): number {
  const unseen = trials.flatMap(({ holdout, validation }) => [holdout, validation]);
  const highest = max([...unseen, ...trials.map(({ training }) => training)], (score) => score);
  return Math.min(highest || 1, MAX_RMSE_RATIO * (min(unseen, (score) => score) || Number.POSITIVE_INFINITY));
}

export const sweepChart: Chart<SweepLayers> = {
  getRequests: () => [{ name: "sweep" }],

  getText({ views: { sweep }, palette }) {
    if (!sweep) return { title: "Sweep a hyperparameter" };
    const legend = listSeries(sweep, palette).map(
      ({ label, stroke, dash }): LegendItem => ({ type: "line", label, stroke, dash }),
    );
    const statuses = new Set(sweep.trials.map(({ status }) => status));
    if (statuses.has("epochLimit"))
      legend.push({ type: "symbol", label: STATUS_LABELS.epochLimit, shape: "circle", stroke: palette.muted });
    if (statuses.has("unconverged"))
      legend.push({ type: "symbol", label: STATUS_LABELS.unconverged, shape: "hourglass", fill: palette.danger });
    if (statuses.has("failed"))
      legend.push({ type: "symbol", label: STATUS_LABELS.failed, shape: "cross", fill: palette.muted });
    return { title: `${sweep.isRegression ? "RMSE" : "Accuracy"} against ${getKeyLabel(sweep.key)}`, legend };
  },

  buildLayers({ views: { sweep }, scene, palette }, size) {
    if (!sweep) return { marks: [] };
    const { values, trials, isRegression, isLogarithmic } = sweep;
    const { unit } = palette;
    const transform = (value: number) => (isLogarithmic ? Math.log10(value) : value);
    const [low, high] = [transform(values[0]), transform(values[values.length - 1])];
    const [padding, top] = [(high - low) / 40, 1.05 * (isRegression ? getMaxRmse(sweep) : 1)];
    const frame = getFrame(size, OUTER_AXES_MARGINS, unit);
    const scale = new Scale({ left: low - padding, right: high + padding, bottom: 0, top }, frame);
    const columns = values.map((value) => scale.toPixelX(transform(value)));

    const decades = range(Math.ceil(low), high + 1e-9).map((decade): Tick => [decade, formatNumber(10 ** decade, 1)]);
    const xAxis = { name: getKeyLabel(sweep.key), ticks: isLogarithmic ? decades : undefined };
    const percentages = [0, 0.25, 0.5, 0.75, 1].map((fraction): Tick => [fraction, formatPercent(fraction)]);
    const yAxis = { name: getMetricName(isRegression), ticks: isRegression ? undefined : percentages };
    const current = scale.toPixelLines([[0, top].flatMap((y) => [transform(scene[sweep.key] ?? 1), y])]);
    const marks: Mark[] = [
      buildGridLines(scale, palette, yAxis),
      { type: "path", lines: current, stroke: palette.accent, strokeWidth: 2 * unit },
    ];

    for (const { stroke, dash, isScore, getValue } of listSeries(sweep, palette)) {
      // The line breaks wherever a trial has no result.
      const lines: number[][] = [[]];
      const [converged, stopped]: number[][] = [[], []];
      for (const [index, trial] of trials.entries()) {
        const value = getValue(trial);
        const position = value === undefined ? [] : [columns[index], scale.toPixelY(Math.min(value, 10 * top))];
        if (value === undefined) lines.push([]);
        lines[lines.length - 1].push(...position);
        (trial.status === "epochLimit" ? stopped : converged).push(...position);
      }
      marks.push({
        type: "path",
        lines: lines.filter((line) => line.length > 2),
        stroke,
        dash,
        strokeWidth: 1.8 * unit,
      });
      const point = { type: "symbol", shape: "circle", radius: 2.3 * unit, stroke, strokeWidth: unit } as const;
      if (isScore)
        marks.push(
          { ...point, positions: converged, fill: stroke },
          { ...point, positions: stopped, fill: palette.paper },
        );
    }
    for (const [status, fill] of Object.entries({ unconverged: palette.danger, failed: palette.muted })) {
      const positions = trials.flatMap((trial, i) =>
        trial.status === status ? [columns[i], frame.y + frame.height - 8 * unit] : [],
      );
      marks.push({
        type: "symbol",
        shape: status === "failed" ? "cross" : "hourglass",
        positions,
        radius: 3.5 * unit,
        fill,
      });
    }
    return { marks, labels: buildOuterAxes(scale, palette, xAxis, yAxis), clip: frame, columns };
  },
};
