// For regression, each point's prediction against its target.

import { extent } from "d3-array";
import { buildOuterAxes, OUTER_AXES_MARGINS } from "../marks/axes.js";
import { getPointRadius } from "../marks/points.js";
import { getFrame, Scale } from "../marks/scale.js";
import type { LegendItem, Mark } from "../marks/types.js";
import type { Chart, ChartData } from "./chart.js";

function getSplitStyles({ palette }: ChartData) {
  return [
    { label: "training", shape: "circle", fill: palette.neutral },
    { label: "held out", shape: "diamond", fill: palette.ink },
  ] as const;
}

export const predictionChart: Chart = {
  getRequests: () => [],

  getText(data) {
    const styles = getSplitStyles(data).slice(0, data.summary?.holdoutIndices.length ? 2 : 1);
    const legend = styles.map((style): LegendItem => ({ type: "symbol", ...style }));
    legend.push({ type: "line", label: "no error", stroke: data.palette.muted, strokeWidth: 1 });
    return { title: "Held-out test", legend };
  },

  buildLayers(data, size) {
    const { model, summary, palette } = data;
    const targets = model?.targets;
    if (!targets || !summary) return { marks: [] };
    const [min = 0, max = 0] = extent([...targets, ...summary.predictions]);
    const padding = (max - min) / 20 || Math.abs(max) || 1;
    const [low, high] = [min - padding, max + padding];
    const frame = getFrame(size, OUTER_AXES_MARGINS, palette.unit);
    const scale = new Scale({ left: low, right: high, bottom: low, top: high }, frame);
    const holdoutIndices = new Set(summary.holdoutIndices);
    const radius = 0.8 * getPointRadius(targets.length, size, palette);
    const points = getSplitStyles(data).map(({ shape, fill }, split): Mark => {
      const pairs = targets.flatMap((target, i) =>
        Number(holdoutIndices.has(i)) === split ? [target, summary.predictions[i]] : [],
      );
      return { type: "symbol", positions: scale.toPixels(pairs), shape, fill, radius };
    });
    return {
      marks: [{ type: "path", lines: scale.toPixelLines([[low, low, high, high]]), stroke: palette.muted }, ...points],
      labels: buildOuterAxes(scale, palette, { name: "target y" }, { name: "prediction f(x)" }),
    };
  },
};
