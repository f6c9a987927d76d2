// The 2-D lift: each point at two degree-2 features, shaded by the model, with the reader's own line.

import type { Lift, LiftShading } from "../../../build/wasm.js";
import { buildInnerAxes } from "../../marks/axes.js";
import type { Palette } from "../../marks/palette.js";
import { buildSupportMarks } from "../../marks/points.js";
import { getFrame, Scale } from "../../marks/scale.js";
import type { Mark, Size, TextSpan } from "../../marks/types.js";
import { formatNumber, formatPercent, formatSum } from "../../text/format.js";
import type { ChartData, ChartText } from "../chart.js";
import { getShadedImage } from "../shaded-image.js";
import { buildCurveLabel, listObstacles, samplePolyline } from "./curve-label.js";
import { buildLiftPoints, clipLine, getLiftPointRadius, hasRoomForText, type LiftLayers } from "./layers.js";

/** From this accuracy up, the title says that a straight line separates the classes. */
const MIN_SEPARATED_ACCURACY = 0.9;

export function formatFeature(name: string): string {
  return name.replace("^2", "²").replace("*", "").replaceAll("1", "₁").replaceAll("2", "₂");
}

function getFeatureNames(lift: Lift): string[] {
  return lift.parabola.length > 0 ? ["x", "x²"] : lift.features.map(formatFeature);
}

export function formatLineEquation(lift: Lift): string {
  const terms = getFeatureNames(lift).map((name, axis): [number, string] => [lift.line.normal[axis], name]);
  return `${formatSum(terms.filter(([coefficient]) => coefficient !== 0))} = ${formatNumber(lift.line.offset)}`;
}

/** The shading may trail the points by a few frames, and must never be drawn under other features. */
export function getCurrentShading({ views }: ChartData): LiftShading | undefined {
  const { lift, shading } = views;
  return shading && shading.features.join() === lift?.features.join() ? shading : undefined;
}

/** Whether the terms of f that the lift leaves out matter to the model's accuracy. */
function isShadingWorse(shading?: LiftShading): boolean {
  return shading?.accuracy !== undefined && shading.accuracy < (shading.modelAccuracy ?? 0) - 0.02;
}

export function getFeaturesText(data: ChartData, lift: Lift): ChartText {
  const { scene, model } = data;
  const pair = `(${getFeatureNames(lift).join(",\u00a0")})`;
  if (lift.accuracy === undefined || lift.bestAccuracy === undefined)
    return { title: `The lift to ${pair}`, caption: "There are no training points to lift." };
  const isSeparated = lift.bestAccuracy >= MIN_SEPARATED_ACCURACY;
  const title = isSeparated ? "A straight line after the lift" : "This lift is not enough";
  const yourLine = (text: string): TextSpan => ({ text, tone: "accent" });
  const accuracy = formatPercent(lift.accuracy);

  if (scene.line !== undefined) {
    const equation = formatLineEquation(lift).replaceAll(" ", "\u00a0");
    return { title, caption: [yourLine("Your line"), ` ${equation} gets ${accuracy} correct.`] };
  }
  if (lift.productAccuracy !== undefined) {
    const caption = `Squaring forgets the signs, so the classes overlap. The product x₁x₂ gets ${formatPercent(lift.productAccuracy)} correct.`;
    return { title, caption };
  }
  const shading = getCurrentShading(data);
  if (!isSeparated) {
    const isModelBetter = (model?.accuracy ?? 0) > lift.bestAccuracy + 0.05;
    const comparison = isModelBetter ? " The kernel's own features do better." : "";
    return {
      title,
      caption: `At ${pair}, the best line found gets ${formatPercent(lift.bestAccuracy)} correct.${comparison}`,
    };
  }
  const lineResult = [`At ${pair}, `, yourLine("your line"), ` gets ${accuracy} correct.`];
  const isLinearKernel = scene.kernel === "linear" || (scene.kernel === "polynomial" && scene.degree === 1);
  if (isLinearKernel && lift.accuracy > (model?.accuracy ?? 1))
    return { title, caption: [...lineResult, " The linear kernel lacks these features."] };
  if (isShadingWorse(shading))
    return {
      title,
      caption: [...lineResult, ` Folded onto these axes, the model gets ${formatPercent(shading?.accuracy)}.`],
    };
  const canDrag = scene.controls === "all" || (scene.controls !== "none" && scene.controls.includes("line"));
  if (!canDrag) return { title, caption: `The same points at ${pair}. The dashed line gets ${accuracy} correct.` };
  const isCircle = lift.features.every((name) => name.endsWith("^2"));
  const effect =
    lift.parabola.length > 0
      ? "where it cuts the number line"
      : `its ${isCircle && !scene.standardize ? "circle" : "curve"} in the plane`;
  return { title, caption: [`The same points at ${pair}. `, yourLine("Drag your line"), ` to see ${effect}.`] };
}

export function buildFeaturesLayers(data: ChartData, lift: Lift, size: Size): LiftLayers {
  const { palette, model, scene } = data;
  const { ink, accent, unit } = palette;
  const frame = getFrame(size);
  const scale = new Scale(lift.bounds, frame);
  const positions = scale.toPixels(lift.points);
  const endpoints =
    lift.accuracy === undefined ? [] : scale.toPixels(clipLine(lift.line.normal, lift.line.offset, lift.bounds));
  const shading = getCurrentShading(data);
  const zeroLines = scale.toPixelLines(shading?.zeroLines ?? []);

  const background: Mark[] = [];
  if (shading) {
    const { left, top, right, bottom } = shading.bounds;
    const [x, y, maxX, maxY] = scale.toPixels([left, top, right, bottom]);
    const image = getShadedImage(shading.grid, palette, 0.07, 0.42);
    background.push({ type: "image", image, rect: { x, y, width: maxX - x, height: maxY - y }, layer: "shading" });
  }
  background.push(
    { type: "path", lines: zeroLines, stroke: ink, strokeWidth: 2 * unit, layer: "boundary" },
    ...buildParabolaMarks(scale.toPixels(lift.parabola), size, palette),
    ...buildSupportMarks(positions, model?.alpha ?? [], getLiftPointRadius(data, size), palette),
    { type: "path", lines: [endpoints], stroke: accent, strokeWidth: 1.8 * unit, dash: [6 * unit, 4 * unit] },
  );

  const [xAxis, yAxis] = getFeatureNames(lift).map((name) => ({
    name: scene.standardize ? `${name}, standardized` : name,
  }));
  const labels = buildInnerAxes(scale, palette, xAxis, yAxis);
  if (hasRoomForText(size, unit)) labels.push(...buildLineLabels(data, zeroLines, endpoints, positions, size));
  return {
    background,
    marks: buildLiftPoints(data, size, positions),
    labels,
    transitionKey: lift.features.join(),
    positions,
    line: endpoints.length > 0 ? { scale, endpoints } : undefined,
  };
}

/** The shading has a meaning only above the parabola, so the region below it is covered. */
function buildParabolaMarks(parabola: number[], { width, height }: Size, { surface, ink, unit }: Palette): Mark[] {
  if (parabola.length === 0) return [];
  return [
    { type: "path", lines: [[...parabola, width, height, 0, height]], fill: surface },
    { type: "path", lines: [parabola], stroke: ink, strokeWidth: 1.2 * unit, opacity: 0.35 },
  ];
}

/** The label of the model's longest zero line, and that of the reader's line. */
function buildLineLabels(
  data: ChartData,
  zeroLines: number[][],
  endpoints: number[],
  positions: number[],
  size: Size,
): Mark[] {
  const { palette } = data;
  const [line, ...zeroCurves] = [endpoints, ...zeroLines].map(samplePolyline);
  const [longest = []] = zeroCurves.sort((a, b) => b.length - a.length);
  const points = listObstacles(positions);
  // The handle is in the middle of the line, and counts as several points.
  const handle = line.slice(Math.max(line.length / 2 - 3, 0), line.length / 2 + 3).flatMap(([x, y]) => [
    [x, y - 6],
    [x, y + 6],
  ]);
  const text = isShadingWorse(getCurrentShading(data)) ? "the model, folded" : "the model";
  const obstacles = [...points, ...handle];
  return [
    ...buildCurveLabel({ text, curve: longest, obstacles: [...obstacles, ...line], layer: "boundary" }, size, palette),
    ...buildCurveLabel(
      { text: "your line", curve: line, obstacles: [...obstacles, ...zeroCurves.flat()], color: palette.accent },
      size,
      palette,
    ),
  ];
}
