// The cross-validated score over two hyperparameters, as a heat map.

import { bisector, extent, range } from "d3-array";
import type { GridView } from "../../build/wasm.js";
import { getKeyLabel } from "../controls/labels.js";
import { buildOuterAxes, OUTER_AXES_MARGINS, type Tick } from "../marks/axes.js";
import { mixColors, type Palette } from "../marks/palette.js";
import { getFrame, Scale } from "../marks/scale.js";
import type { LegendItem, Mark, PlotLayers, Rect } from "../marks/types.js";
import type { FullScene } from "../state/scene.js";
import { formatNumber } from "../text/format.js";
import { formatScore, formatSetting, getMetricName, STATUS_LABELS } from "../text/selection.js";
import type { Chart } from "./chart.js";

export interface GridLayers extends PlotLayers {
  /** In cell units: the first key runs across, and the second up. */
  scale?: Scale;
}

/** From the worst score to the best. Neither a class colour nor the accent. */
const RAMPS = {
  light: ["#f4f1de", "#e3ecc4", "#b5dcae", "#56b19b", "#0b525b"],
  dark: ["#343a45", "#2b4d4f", "#276d62", "#4aa888", "#dff5b8"],
};
/** An RMSE above this multiple of the best gets the worst colour, so that one blow-up leaves the rest legible. */
const MAX_RMSE_RATIO = 20;

const getRamp = ({ isDark }: Palette): string[] => (isDark ? RAMPS.dark : RAMPS.light);

/** The scores at the worst and the best end of the colour scale. */
function getScoreRange({ cells, isRegression }: GridView): [number, number] {
  const [low = 0, high = 0] = extent(cells, ({ score }) => score);
  return isRegression ? [Math.min(high, MAX_RMSE_RATIO * low || high), low] : [low, high];
}

/** The index into each key's values of the cell at `index`. */
export function getCellPosition({ values }: GridView, index: number): number[] {
  return [Math.floor(index / values[1].length), index % values[1].length];
}

/** The scene's own two values, in cell units and clamped to the map. */
export function getCurrentPosition({ keys, values }: GridView, scene: FullScene): number[] {
  return keys.map((key, axis) => {
    const [steps, value] = [values[axis], scene[key] ?? 0];
    const upper = bisector((step: number) => step).left(steps, value, 1, steps.length - 1);
    const [from, to] = [steps[upper - 1], steps[upper]];
    const fraction =
      from > 0 ? Math.log(Math.max(value, from) / from) / Math.log(to / from) : (value - from) / (to - from);
    return upper - 1 + Math.min(Math.max(fraction, 0), 1);
  });
}

export function getCellRect(scale: Scale, [column, row]: number[]): Rect {
  const [x, y, right, bottom] = scale.toPixels([column - 0.5, row + 0.5, column + 0.5, row - 0.5]).map(Math.round);
  return { x, y, width: right - x, height: bottom - y };
}

export function formatCellSettings(grid: GridView, index: number): string {
  const settings = getCellPosition(grid, index).map((step, axis) =>
    formatSetting(grid.keys[axis], grid.values[axis][step]),
  );
  return settings.join(", ");
}

export function describeCell(grid: GridView, index: number): string {
  const { score, status } = grid.cells[index] ?? {};
  const outcome = [
    score !== undefined && `${formatScore(score, grid.isRegression)} ${getMetricName(grid.isRegression)}`,
    status !== "converged" && (status ? STATUS_LABELS[status] : "not computed yet"),
  ];
  return `${formatCellSettings(grid, index)}: ${outcome.filter(Boolean).join(", ")}.`;
}

function getLegend(grid: GridView, palette: Palette): LegendItem[] {
  const { cells, isRegression } = grid;
  const [worst, best] = getScoreRange(grid);
  const isClamped = isRegression && cells.some(({ score = 0 }) => score > worst);
  const [low, high] = [(isClamped ? "≥ " : "") + formatScore(worst, isRegression), formatScore(best, isRegression)];
  const items: LegendItem[] = [];
  if (grid.bestIndex !== undefined)
    items.push({
      type: "gradient",
      label: isRegression ? "RMSE, log scale" : "accuracy",
      colors: getRamp(palette),
      low,
      high,
    });
  items.push({ type: "symbol", label: "current", shape: "circle", stroke: palette.accent, strokeWidth: 2 });
  if (grid.bestIndex !== undefined) items.push({ type: "symbol", label: "best", shape: "star", fill: palette.ink });
  for (const [status, style] of getStatusStyles(palette)) {
    if (cells.some((cell) => cell.status === status))
      items.push({ type: "symbol", label: STATUS_LABELS[status], ...style });
  }
  return items;
}

function getStatusStyles({ muted, danger, neutral }: Palette) {
  return [
    ["epochLimit", { shape: "circle", fill: neutral, radius: 1.6 }],
    ["unconverged", { shape: "hourglass", fill: danger, radius: 3.5 }],
    ["failed", { shape: "cross", fill: muted, radius: 3.5 }],
  ] as const;
}

function buildCells(grid: GridView, scale: Scale, palette: Palette): Mark[] {
  const [ramp, [worst, best]] = [getRamp(palette), getScoreRange(grid)];
  const transform = (score: number) => (grid.isRegression && best > 0 ? Math.log(score) : score);
  const [low, high] = [worst, best].map(transform);
  return grid.cells.flatMap(({ score }, index): Mark[] => {
    if (score === undefined) return [];
    const position = (worst === best ? 1 : Math.max((transform(score) - low) / (high - low), 0)) * (ramp.length - 1);
    const [from, to = from] = ramp.slice(Math.floor(position));
    const rects = [getCellRect(scale, getCellPosition(grid, index))];
    return [{ type: "rect", rects, fill: mixColors(from, to, position % 1) }];
  });
}

export const gridChart: Chart<GridLayers> = {
  getRequests: () => [{ name: "grid" }],

  getText({ views: { grid }, palette }) {
    if (!grid) return { title: "Choose two hyperparameters" };
    const [first, second] = grid.keys.map((key) => getKeyLabel(key));
    const metric = getMetricName(grid.isRegression);
    const caption = `Each cell is the ${grid.foldCount}-fold cross-validated ${metric}. Held-out points play no part.`;
    return { title: `Choose ${first} and ${second}`, caption, legend: getLegend(grid, palette) };
  },

  buildLayers({ views: { grid }, scene, palette }, size) {
    if (!grid) return { marks: [] };
    const { unit, ink, paper, accent } = palette;
    const frame = getFrame(size, OUTER_AXES_MARGINS, unit);
    const [right, top] = grid.values.map((steps) => steps.length - 0.5);
    const scale = new Scale({ left: -0.5, right, bottom: -0.5, top }, frame);
    const locateCells = (indices: number[]) => scale.toPixels(indices.flatMap((index) => getCellPosition(grid, index)));
    const marks: Mark[] = [
      { type: "rect", rects: [frame], fill: palette.surface },
      ...buildCells(grid, scale, palette),
    ];
    for (const [status, style] of getStatusStyles(palette)) {
      const positions = locateCells(range(grid.cells.length).filter((index) => grid.cells[index].status === status));
      marks.push({ type: "symbol", positions, ...style, radius: style.radius * unit });
    }
    const best = locateCells(grid.bestIndex === undefined ? [] : [grid.bestIndex]);
    const ring = { type: "symbol", shape: "circle", radius: 8 * unit } as const;
    const positions = scale.toPixels(getCurrentPosition(grid, scene));
    const [xAxis, yAxis] = grid.values.map((steps, axis) => {
      const ticks = steps.map((value, step): Tick => [step, formatNumber(value)]);
      return {
        name: getKeyLabel(grid.keys[axis]),
        ticks: ticks.filter((_, step) => steps.length < 10 || step % 2 === 0),
      };
    });
    const labels: Mark[] = [
      ...buildOuterAxes(scale, palette, xAxis, yAxis),
      {
        type: "symbol",
        shape: "star",
        positions: best,
        radius: 5 * unit,
        fill: paper,
        stroke: ink,
        strokeWidth: 0.8 * unit,
      },
      { ...ring, positions, stroke: paper, strokeWidth: 4.5 * unit },
      { ...ring, positions, stroke: accent, strokeWidth: 2.5 * unit },
    ];
    return { marks, labels, scale };
  },
};
