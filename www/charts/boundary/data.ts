// What the main plot's words and marks are derived from.

import type { BinaryModel, Boundary, Model, Summary } from "../../../build/wasm.js";
import { getAxisName } from "../../text/format.js";
import type { ChartData } from "../chart.js";

/** Where more of the training points than this are support vectors, rings would bury the data. */
const MAX_RINGED_FRACTION = 0.6;
/** This many rings are always legible. */
const MIN_UNRINGED_COUNT = 40;

/** State of the page that is no part of the scene. */
export interface BoundaryOptions {
  /** False while the plot has only the points, because no scene has given a model. */
  isTrained?: boolean;
  /** Whether a visible table refers to the points by number. */
  isNumbered?: boolean;
  /** Whether the reader is using the lift's line. */
  isLiftLineActive?: boolean;
}

export interface BoundaryData extends ChartData, BoundaryOptions {
  model: Model;
  summary: Summary;
  view: Boundary;
  featureCount: number;
  isRegression: boolean;
  trainingCount: number;
  /** With more than two classes, the one binary model that is drawn, if any. */
  submodel?: BinaryModel;
  hasRings: boolean;
  /** The curve that maps to the lift's line, if it is shown. */
  liftLine: number[][];
}

/** Undefined until the engine has sent a model and its picture. */
export function resolveBoundaryData(data: ChartData, options: BoundaryOptions = {}): BoundaryData | undefined {
  const { scene, views, model, summary } = data;
  const view = views.boundary;
  if (!model || !summary || !view) return undefined;
  const { featureCount } = summary;
  const trainingCount = model.points.length - summary.holdoutIndices.length;
  const { supportCount } = summary;
  const isSparse = supportCount <= Math.max(MIN_UNRINGED_COUNT, MAX_RINGED_FRACTION * trainingCount);
  // Ridge regression gives every point a weight, so a ring would say nothing.
  const hasRings = supportCount > 0 && isSparse && scene.learner !== "ridge" && scene.learner !== "gp";

  const preimage = (options.isLiftLineActive || scene.line !== undefined ? views.lift?.preimage : undefined) ?? [];
  const { bottom, top } = view.bounds;
  const liftLine = featureCount === 1 ? preimage.map(([x]) => [x, bottom, x, top]) : preimage;
  const isRegression = summary.task === "regression";
  const submodel =
    scene.submodel === undefined ? undefined : model.models?.[Math.min(scene.submodel, model.models.length - 1)];
  const derived = { featureCount, isRegression, trainingCount, submodel, hasRings, liftLine };
  // Without a trained model, no point is misclassified.
  const shownSummary = options.isTrained === false ? { ...summary, mistakeIndices: [] } : summary;
  return { ...data, isTrained: true, ...options, model, summary: shownSummary, view, ...derived };
}

/** Every point's position in the plot's units, as x, y, x, y, … */
export function getPlotCoordinates({ views, model, featureCount }: BoundaryData): ArrayLike<number> {
  if (featureCount > 2) return views.projection?.coordinates ?? [];
  const coordinates = new Float64Array(2 * model.points.length);
  model.points.forEach((point, i) => {
    coordinates[2 * i] = point[0];
    coordinates[2 * i + 1] = point[1] ?? model.targets?.[i] ?? 0;
  });
  return coordinates;
}

export function getAxisNames({ scene, views, featureCount, isRegression }: BoundaryData): string[] {
  if (featureCount === 1) return [getAxisName(scene, 0, 1), isRegression ? "y" : "f(x)"];
  const features = featureCount > 2 ? views.projection?.features : [0, 1];
  return features?.map((index) => getAxisName(scene, index, featureCount)) ?? ["PC 1", "PC 2"];
}
