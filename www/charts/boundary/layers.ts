// The marks of the main plot, in painting order.

import { buildInnerAxes } from "../../marks/axes.js";
import { buildMistakeMark, buildPointMarks, buildSupportMarks, getPointRadius } from "../../marks/points.js";
import { getFrame, Scale } from "../../marks/scale.js";
import { buildText } from "../../marks/text.js";
import type { Mark, PlotLayers, Size } from "../../marks/types.js";
import { buildAnnotationMarks } from "../annotations.js";
import { buildGuessMarks } from "../guess.js";
import { type BoundaryData, getAxisNames, getPlotCoordinates } from "./data.js";
import { buildLabels } from "./labels.js";
import { buildModelMarks, buildVisitMarks } from "./model-marks.js";

/** Up to this many points are numbered while a table refers to them. */
const MAX_NUMBERED_POINT_COUNT = 12;

export interface BoundaryLayers extends PlotLayers {
  /** Missing until the boundary view arrives. */
  scale?: Scale;
  /** The pixel position of every point, as x, y, x, y, … */
  positions: number[];
}

export function buildBoundaryLayers(data: BoundaryData | undefined, size: Size): BoundaryLayers {
  if (!data) return { marks: [], positions: [] };
  const { scene, palette, views, model, summary, view, image } = data;
  const frame = getFrame(size);
  const scale = new Scale(view.bounds, frame);
  const positions = scale.toPixels(getPlotCoordinates(data));
  const radius = getPointRadius(positions.length / 2, size, palette);
  const visit = scene.step === undefined ? undefined : views.steps?.visit;
  // A model of one class against another never sees the remaining classes.
  const { positiveClass, negativeClass = null } = data.submodel ?? {};
  const isVisible = (i: number) =>
    negativeClass === null || model.labels[i] === negativeClass || model.labels[i] === positiveClass;

  const background: Mark[] = [
    ...(image && view.shading !== "none" ? [{ type: "image", image, rect: frame, layer: "shading" } as const] : []),
    ...buildModelMarks(data, scale, positions),
    ...(visit ? buildVisitMarks(visit, positions, palette) : []),
    ...(data.hasRings ? buildSupportMarks(positions, getRingWeights(data), radius, palette) : []),
    ...buildGuessMarks(scene.guess, scale, palette),
  ];

  const marks: Mark[] = buildPointMarks(
    {
      positions,
      radius,
      labels: model.labels,
      targets: model.targets,
      holdoutIndices: summary.holdoutIndices,
      isVisible,
    },
    palette,
  );

  const buildPointText = (index: number, text: string, offset: number, fontSize: number) =>
    buildText(text, positions[2 * index], positions[2 * index + 1] + offset, palette, { fontSize, fill: palette.ink });
  const pointTexts = (data.isRegression ? [] : summary.conflicts).map((index) =>
    buildPointText(index, "✕", 7 * palette.unit, 20 * palette.unit),
  );
  if (data.isNumbered && positions.length / 2 <= MAX_NUMBERED_POINT_COUNT) {
    for (let index = 0; index < positions.length / 2; index++)
      pointTexts.push(buildPointText(index, String(index + 1), -radius - 9 * palette.unit, 13 * palette.unit));
  }

  const [xName, yName] = getAxisNames(data);
  return {
    background,
    marks,
    // The crosses change with the model, so they are apart from the points, whose bitmap can be cached.
    labels: [
      { ...buildMistakeMark(positions, summary.mistakeIndices.filter(isVisible), radius, palette), layer: "boundary" },
      ...pointTexts,
      ...buildInnerAxes(scale, palette, { name: xName }, { name: yName }),
      ...buildLabels(data, scale, positions),
      ...buildAnnotationMarks(scene, scale, positions, palette),
    ],
    transitionKey: [scene.preset, scene.seed, scene.plane].join(),
    scale,
    positions,
  };
}

/** Where several binary models are drawn, a point has no one weight, so all the rings have the same size. */
function getRingWeights({ model, summary, submodel }: BoundaryData): readonly number[] {
  if (summary.task !== "multiclass" || submodel) return model.alpha;
  const weights = model.alpha.map(() => 0);
  for (const index of summary.supportIndices) weights[index] = 1;
  return weights;
}
