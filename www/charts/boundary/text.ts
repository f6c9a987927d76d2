// The main plot's words: a title, a status and a caption, each true of the current scene.

import type { BinaryModel, Model, Summary } from "../../../build/wasm.js";
import type { TextSpan } from "../../marks/types.js";
import { formatCount, formatInteger, formatNumber, formatPercent } from "../../text/format.js";
import { getSideNames } from "../../text/selection.js";
import type { BoundaryData } from "./data.js";

const LEARNER_NAMES = {
  perceptron: "A kernel perceptron",
  averaged: "An averaged kernel perceptron",
  svm: "An SVM",
  svr: "Support vector regression",
  ridge: "Kernel ridge regression",
  gp: "A Gaussian process",
};
/** Below this training accuracy, a title says that the boundary fails. */
const MIN_USEFUL_ACCURACY = 0.8;

export function getTitle(data: BoundaryData): string {
  const { scene, view, model, summary, featureCount } = data;
  if (view.shading === "eigenfunction") return `Eigenfunction ${(scene.eigenfunction ?? 0) + 1} of the kernel`;
  if (view.shading === "similarity") return `Similarity to point ${(scene.similar ?? 0) + 1}`;
  if (data.trainingCount === 0) return "No training points yet";
  if (!data.isTrained) return "The data, with no model";
  if (data.submodel) return getSubmodelName(data, data.submodel);
  if (featureCount > 2) return `A slice through ${formatInteger(featureCount)} dimensions`;
  if (data.isRegression) {
    if (isPriorShown(data)) return "Samples from the prior";
    if (featureCount === 2) return view.isLinear ? "A plane fitted to the targets" : "A surface fitted to the targets";
    return view.isLinear ? "A fitted line" : "A fitted curve";
  }
  if (view.zero.length === 0) return "No boundary in view";
  if (view.shading === "classes")
    return `${summary.classCount} classes share the ${featureCount === 1 ? "line" : "plane"}`;
  if (featureCount === 1) return `${formatCount(view.zero.length, "threshold")} on the line`;
  if (view.isLinear)
    return (model.accuracy ?? 0) < MIN_USEFUL_ACCURACY ? "A straight line fails here" : "A straight line in the plane";
  return view.zero.length === 1 ? "A curve in the plane" : `${formatInteger(view.zero.length)} curves in the plane`;
}

export function getSubmodelName(
  { scene, summary }: BoundaryData,
  { positiveClass, negativeClass }: BinaryModel,
): string {
  return getSideNames(scene, [positiveClass, negativeClass], summary.classCount).join(" against ");
}

export function isPriorShown({ scene, view }: BoundaryData): boolean {
  return scene.samples === "prior" && view.samples.length > 0;
}

/** The scores, and every warning about them. */
export function getStatus(data: BoundaryData): TextSpan[] {
  const { scene, views, model, summary, view } = data;
  if (data.trainingCount === 0 || !data.isTrained) return [];
  const formatScore = (accuracy?: number | null, rmse?: number | null) =>
    typeof rmse === "number" ? formatNumber(rmse) : formatPercent(accuracy);
  const score = formatScore(model.accuracy, model.rmse);
  const spans: TextSpan[] = [{ text: data.isRegression ? `RMSE ${score}` : `${score} correct`, isBold: true }];
  if (data.submodel) spans.push(" over all classes");
  if (scene.kernel !== "linear" && views.baseline)
    spans.push(` (linear kernel: ${formatScore(views.baseline.accuracy, views.baseline.rmse)})`);
  if (summary.holdoutIndices.length > 0)
    spans.push(", ", { text: `${formatScore(model.holdoutAccuracy, model.holdoutRmse)} held out`, isBold: true });
  spans.push(".");
  const warnings = [
    model.stop !== "converged" && formatStopReason(model, summary),
    !data.isRegression && summary.conflicts.length > 0 && "✕ marks a point with two labels, which no model can fit",
    view.pinned?.error && `the pinned model failed: ${view.pinned.error.message.replace(/\.$/, "")}`,
    views.eigenvalues && views.eigenvalues.verdict !== "passes" && "this K is not a kernel",
  ];
  for (const warning of warnings) if (warning) spans.push(` ${capitalize(warning)}.`);
  return spans;
}

export function formatStopReason({ stop, mistakes, models }: Model, { visits }: Summary): string {
  if (stop === "step") return `paused after ${formatCount(visits, "visit")}`;
  if (!mistakes || models)
    return stop === "converged" ? "converged" : `not converged within the ${mistakes ? "epoch" : "iteration"} limit`;
  if (stop === "converged") return `converged in epoch ${mistakes.length}`;
  return `not converged after ${formatCount(mistakes.length, "epoch")}`;
}

export function getCaption(data: BoundaryData): string {
  const { scene, views, view, trainingCount, featureCount } = data;
  const { supportCount, mistakeIndices } = data.summary;
  if (view.shading === "eigenfunction") return "The shading is one feature that the kernel offers the learner.";
  if (view.shading === "similarity") return `The shading is K(xᵢ, ·) for point ${(scene.similar ?? 0) + 1}.`;
  if (trainingCount === 0) return "With no training points, f = 0 everywhere.";
  if (!data.isTrained) return "Training failed, so only the points are drawn.";
  if (featureCount > 2) {
    const variance = views.projection?.varianceRatio;
    const plane =
      variance === undefined
        ? "Other features are at their means"
        : `This plane holds ${formatPercent(variance)} of the variance`;
    return `${plane}; points lie off it${mistakeIndices.length > 0 ? ", and only × is a mistake" : ""}.`;
  }
  if (view.terms.length > 0) {
    const shown = view.terms.length < supportCount ? ` The ${view.terms.length} largest are drawn.` : "";
    return `f adds up ${formatCount(supportCount, "term")}, one for each support vector${featureCount === 2 ? ", outlined at half height" : ""}.${shown}`;
  }
  if (isPriorShown(data)) return "Before it sees a point, the kernel alone says which functions are likely.";
  const learner = LEARNER_NAMES[scene.learner];
  if (view.uncertainRegion.length > 0)
    return featureCount === 1
      ? `${learner}: its mean, a band of ±2σ, and samples.`
      : `${learner}. In the grey area, f is within 2σ of zero.`;
  // The status already has a warning, and a longer paragraph would not fit a phone.
  if (data.model.stop !== "converged") return `${learner}, with ${formatCount(supportCount, "support vector")}.`;
  if (supportCount === trainingCount)
    return `${learner} draws this with ${trainingCount > 1 ? "all" : "its"} ${formatCount(trainingCount, "point")}.`;
  const quantity = `${supportCount <= trainingCount / 4 ? "just " : ""}${formatInteger(supportCount)}`;
  const rings = data.hasRings && !scene.hide?.includes("support") ? " (ringed)" : "";
  return `${learner} draws this with ${quantity} of the ${formatCount(trainingCount, "point")}${rings}.`;
}

export function capitalize(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
