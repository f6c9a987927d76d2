// Why the trick pays: the number of explicit features, beside the cost of one kernel call.

import type { Cost } from "../../build/wasm.js";
import { buildGridLines, buildOuterAxes, OUTER_AXES_MARGINS, type Tick } from "../marks/axes.js";
import { getFrame, Scale } from "../marks/scale.js";
import { buildText } from "../marks/text.js";
import type { Mark, TextSpan } from "../marks/types.js";
import { formatCount, formatNumber } from "../text/format.js";
import type { Chart } from "./chart.js";
import { formatFeatureCount } from "./gram/text.js";

function getCaption({ featureCount, degree, explicitFeatureCount, isInfinite }: Cost): TextSpan[] {
  const bold = (text: string) => ({ text, isBold: true });
  const features = formatCount(featureCount, "feature");
  const call = [" One kernel call takes about ", bold(formatCount(featureCount, "multiplication")), "."];
  if (isInfinite) return [`On ${features}, this kernel's φ(x) has `, bold("infinitely many"), " entries.", ...call];
  if (explicitFeatureCount === undefined) return ["The cost is compared only for the built-in valid kernels."];
  const noun = explicitFeatureCount === 1 ? "number" : "numbers";
  return [
    `On ${features} at degree ${degree}, φ(x) is `,
    bold(`${formatFeatureCount(explicitFeatureCount)} ${noun}`),
    ".",
    ...call,
  ];
}

export const costChart: Chart = {
  getRequests: () => [{ name: "cost" }],

  getText: ({ views: { cost } }) => ({ title: "Why the trick pays", caption: cost && getCaption(cost) }),

  buildLayers({ views: { cost }, palette }, size) {
    if (!cost) return { marks: [] };
    const { ink, unit } = palette;
    const toLog = (values: number[]) => values.map(Math.log10);
    const curves = cost.curves.map(({ degree, counts }) => ({
      degree,
      line: toLog(counts.flatMap((count, index) => [cost.sampledFeatureCounts[index], count])),
    }));
    const right = Math.log10(Math.max(...cost.sampledFeatureCounts));
    const top = Math.ceil(Math.max(...curves.map(({ line }) => line[line.length - 1])));
    const frame = getFrame(size, { ...OUTER_AXES_MARGINS, right: 68 }, unit);
    const scale = new Scale({ left: 0, right, bottom: 0, top }, frame);
    const listTicks = (max: number, step: number) =>
      Array.from({ length: Math.floor(max / step) + 1 }, (_, i): Tick => [i * step, formatNumber(10 ** (i * step), 1)]);
    const yAxis = { name: "entries of φ(x)", ticks: listTicks(top, 3 * Math.ceil(top / 15)) };
    const marks = [buildGridLines(scale, palette, yAxis)];
    const labels = buildOuterAxes(scale, palette, { name: "features of the data", ticks: listTicks(right, 1) }, yAxis);

    const addCurve = (line: number[], text: string, style: Partial<Mark & { type: "path" }>, isBold: boolean) => {
      marks.push({ type: "path", lines: [scale.toPixels(line)], ...style });
      const [x, y] = scale.toPixels(line.slice(-2));
      labels.push(
        buildText(text, x + 5 * unit, y + 4 * unit, palette, {
          anchor: "start",
          isBold,
          fill: isBold ? ink : palette.muted,
        }),
      );
    };
    for (const { degree, line } of curves) {
      const isCurrent = degree === cost.degree;
      const style = isCurrent
        ? { stroke: ink, strokeWidth: 2.2 * unit }
        : { stroke: palette.neutral, strokeWidth: unit };
      addCurve(line, `degree ${degree}`, style, isCurrent);
    }
    addCurve(
      [0, 0, right, right],
      "one call",
      { stroke: ink, strokeWidth: 1.6 * unit, dash: [5 * unit, 3 * unit] },
      true,
    );

    const current = [cost.featureCount, cost.explicitFeatureCount].flatMap((count) =>
      count ? [cost.featureCount, count] : [],
    );
    const positions = scale.toPixels(toLog(current));
    labels.push(
      { type: "path", lines: [positions], stroke: ink, strokeWidth: unit },
      {
        type: "symbol",
        shape: "circle",
        positions,
        radius: 4 * unit,
        fill: ink,
        stroke: palette.paper,
        strokeWidth: unit,
      },
    );
    return { marks, labels };
  },
};
