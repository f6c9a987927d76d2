// The titles, captions and axis names of the lift's views of feature space.

import type { Space } from "../../../build/wasm.js";
import { formatCount, formatPercent, formatSubscript, getAxisName, getClassName } from "../../text/format.js";
import type { ChartData, ChartText } from "../chart.js";

/** An entry of φ with more characters than this is named by its index. */
const MAX_AXIS_NAME_LENGTH = 22;

export function getAxisNames({ scene }: ChartData, { layout, axisCount, entries }: Space): string[] {
  switch (layout) {
    case "hyperplane":
      return ["PC 1", "PC 2", "f / ‖w‖"];
    case "side":
      return ["PC 1", "f / ‖w‖"];
    case "fit":
      return ["position along w", "target"];
    case "surface":
      return axisCount === 2 ? [getAxisName(scene, 0, 1), "f(x)"] : ["x₁", "x₂", "f(x)"];
    case "phi":
      return entries.slice(0, axisCount).map(formatEntry);
    case "components":
    case "pca":
      return ["PC 1", "PC 2", "PC 3"];
  }
}

function formatEntry(entry: string, index: number): string {
  const text = entry
    .replace(/x_?(\d+)/g, (_, digits) => `x${formatSubscript(Number(digits))}`)
    .replace(/\^2(?![\d.])/g, "²")
    .replace(/\^3(?![\d.])/g, "³")
    .replace(/sqrt/g, "√")
    .replace(/\s*\*\s*(?=x)/g, "")
    .replace(/-/g, "−");
  return text.length <= MAX_AXIS_NAME_LENGTH ? text : `φ${formatSubscript(index + 1)}`;
}

/** Such as "These three axes hold 80% of the variance." */
export function describeVariance({ explainedVarianceRatio, landmarkCount, trainingCount, axisCount }: Space): string {
  if (explainedVarianceRatio === undefined) return "";
  const sample = landmarkCount < trainingCount ? ` of ${formatCount(landmarkCount, "sampled point")}` : "";
  return `These ${axisCount === 2 ? "two" : "three"} axes hold ${formatPercent(explainedVarianceRatio + 1e-9)} of the variance${sample}.`;
}

/** With more than two classes, such as "cat against dog: ". */
function describeSubmodel({ scene }: ChartData, { classes }: Space): string {
  if (classes.count <= 2 || classes.positive === undefined) return "";
  const getName = (index?: number) => (index === undefined ? "the rest" : getClassName(scene, index, classes.count));
  return `The model for ${getName(classes.positive)} against ${getName(classes.negative)}. `;
}

export function getSpaceText(data: ChartData, space: Space): ChartText {
  const { layout, plane, hasBoundary, axisCount, entries } = space;
  const submodel = describeSubmodel(data, space);
  if (space.weightNormStatus === "zero")
    return {
      title: "No hyperplane yet",
      caption: `${submodel}Here w = 0, so f is constant and no point has a height.`,
    };
  if (space.weightNormStatus === "cancelled") {
    const caption =
      "The terms of w cancel to within rounding error, so distances are unknown. Standardize, or regularize more.";
    return { title: "No hyperplane to draw", caption };
  }
  switch (layout) {
    case "hyperplane":
    case "side": {
      if (!hasBoundary)
        return {
          title: "The fit as a height",
          caption: "Here the fit is linear: f grows with the height along w, and does not change sideways.",
        };
      const title = layout === "side" ? "The hyperplane, edge-on" : "A plane in feature space";
      const shape = space.mesh.faces.some((faces) => faces.length > 0) ? "surface" : "curve";
      const cutText = space.mesh.boundary.length > 0 && !submodel ? ` The boundary is where it cuts the ${shape}.` : "";
      return { title, caption: `${submodel}Height is the true distance from the hyperplane.${cutText}` };
    }
    case "fit":
      return {
        title: "A linear fit after the lift",
        caption: "Each target against its point's position along w in feature space. There the fit is a line.",
      };
    case "surface":
      return {
        title: axisCount === 2 ? "f as a curve" : "f as a landscape",
        caption: hasBoundary
          ? `${submodel}Height is f(x). The boundary is where f crosses 0.`
          : "The height of the fit is f(x), and that of each point is its target.",
      };
    case "phi": {
      const which = entries.length > axisCount ? `the first three of the ${entries.length} entries of φ(x)` : "φ(x)";
      const shape = axisCount === 2 ? "a straight line" : "a flat plane";
      const modelText = plane
        ? ` The model is ${shape} here.`
        : hasBoundary && space.mesh.boundary.length > 0
          ? " The model's boundary is lifted with them."
          : "";
      return { title: "The lift by your φ", caption: `Each point at ${which}.${modelText}` };
    }
    case "components":
    case "pca":
      return {
        title: "Kernel PCA",
        caption: `The directions of most spread, found without the labels. ${describeVariance(space)}`,
      };
  }
}
