// The margin, drawn to scale: every training point at its distance from the hyperplane.
// For regression, every point at its residual, with the SVR's tube.

import { max, quantile } from "d3-array";
import type { WeightsView } from "../../build/wasm.js";
import { buildOuterAxes } from "../marks/axes.js";
import type { Palette } from "../marks/palette.js";
import { buildPointMarks, buildSupportMarks, getPointRadius } from "../marks/points.js";
import { getFrame, Scale } from "../marks/scale.js";
import { buildText } from "../marks/text.js";
import type { Mark, PlotLayers } from "../marks/types.js";
import { formatCount, formatNumber } from "../text/format.js";
import { getSideNames } from "../text/selection.js";
import type { Chart } from "./chart.js";
import { buildRowLabels, layOutStrip, ROW_LABEL_MARGIN } from "./strip.js";

export interface WeightsLayers extends PlotLayers {
  /** The pixel position of each of the view's `points`. */
  positions?: number[];
}

/** The axis covers at least this fraction of the points. The rest are drawn at its ends. */
const VISIBLE_QUANTILE = 0.98;

/** The band between the margin's two sides, under a dimension line that gives its width. */
function buildBand(scale: Scale, width: number, label: string, palette: Palette): Mark[] {
  const { unit, ink } = palette;
  const { y, height } = scale.frame;
  const [left, right, top] = [scale.toPixelX(-width / 2), scale.toPixelX(width / 2), y - 6 * unit];
  const dimensionLine = [[left, top, right, top], ...[left, right].map((x) => [x, top - 3 * unit, x, top + 3 * unit])];
  const marks: Mark[] = [
    { type: "rect", rects: [{ x: left, y, width: right - left, height }], fill: ink, opacity: 0.08 },
    { type: "path", lines: [left, right].map((x) => [x, y, x, y + height]), stroke: ink, dash: [4 * unit, 3 * unit] },
    { type: "path", lines: dimensionLine, stroke: ink },
    buildText(`${label} = ${formatNumber(width, 4)}`, (left + right) / 2, top - 7 * unit, palette, {
      fill: ink,
      isBold: true,
    }),
  ];
  return marks.map((mark) => ({ ...mark, layer: "margins" }));
}

function getAxisName({ isRegression, weightNorm }: WeightsView): string {
  if (isRegression) return "residual y − f(x)";
  return weightNorm ? "distance from the hyperplane, f(x) / ‖w‖" : "score f(x)";
}

export const weightsChart: Chart<WeightsLayers> = {
  getRequests: () => [{ name: "weights" }],

  getText({ views: { weights } }) {
    const supportCount = weights?.points.filter(({ alpha }) => alpha !== 0).length;
    return { title: supportCount === undefined ? "The model's numbers" : formatCount(supportCount, "support vector") };
  },

  buildLayers(data, size) {
    const { views, palette } = data;
    const view = views.weights;
    if (!view) return { marks: [] };
    const { points, isRegression, marginWidth = 0 } = view;
    const { unit, ink } = palette;
    const offsets = points.map(({ offset }) => offset);
    const magnitudes = offsets.map(Math.abs);
    const reach = Math.min(max(magnitudes) ?? 0, 2 * (quantile(magnitudes, VISIBLE_QUANTILE) ?? 0));
    const right = 1.08 * Math.max(reach, marginWidth / 2) || 1;
    const frame = getFrame(size, { left: isRegression ? 10 : ROW_LABEL_MARGIN, right: 10, top: 28, bottom: 38 }, unit);
    const scale = new Scale({ left: -right, right, bottom: 0, top: isRegression ? 1 : 2 }, frame);
    const positions = layOutStrip(scale, offsets, (index) => Number(!isRegression && points[index].y > 0));
    const radius = Math.min(getPointRadius(points.length, size, palette), 3.2 * unit);
    const values = isRegression ? { targets: points.map(({ y }) => y) } : { labels: points.map(({ label }) => label) };
    const zeroLine = scale.toPixelLines([[0, 0, 0, scale.bounds.top]]);
    const marks: Mark[] = [
      { type: "rect", rects: [frame], fill: palette.surface },
      ...(marginWidth ? buildBand(scale, marginWidth, isRegression ? "tube 2ε" : "margin 2 / ‖w‖", palette) : []),
      { type: "path", lines: zeroLine, stroke: ink, strokeWidth: 1.8 * unit, layer: "boundary" },
      ...buildSupportMarks(
        positions,
        points.map(({ alpha }) => alpha),
        radius,
        palette,
      ),
      ...buildPointMarks({ positions, radius, ...values }, palette),
      ...buildOuterAxes(scale, palette, { name: getAxisName(view) }, { ticks: [] }),
      ...(isRegression ? [] : buildRowLabels(scale, getSideNames(data.scene, view.classes, view.classCount), palette)),
    ];
    return { marks, positions };
  },
};
