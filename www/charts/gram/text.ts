// The titles and captions of the Gram panel.

import type { Eigenvalues, GramSample } from "../../../build/wasm.js";
import type { TextSpan } from "../../marks/types.js";
import { formatCount, formatInteger, formatNumber } from "../../text/format.js";
import type { ChartData, ChartText } from "../chart.js";
import { formatShare } from "./bars.js";

const NO_POINTS = "There are no training points.";

/** `trainingCount` is undefined for the nine fixed points. */
function describePoints(sampleCount: number, trainingCount?: number): string {
  if (trainingCount === undefined) return "the nine points {−1, 0, 1}²";
  const points = formatCount(trainingCount, "point");
  return sampleCount < trainingCount ? `a sample of ${sampleCount} of the ${points}` : `the ${points}`;
}

/** Exact up to a trillion, and else to three digits. */
export function formatFeatureCount(count: number): string {
  return count < 1e12 ? formatInteger(count) : formatNumber(count);
}

export function getEigenvaluesText({ scene, model }: ChartData, view: Eigenvalues): ChartText {
  const { eigenvalues, verdict, rank, tolerance, explicitFeatureCount, dominantCount, trainingCount } = view;
  if (eigenvalues.length === 0) return { title: "Gram eigenvalues", caption: NO_POINTS };
  const danger = (text: string): TextSpan => ({ text, isBold: true, tone: "danger" });
  if (verdict === "asymmetric")
    return {
      title: "This K is not a kernel",
      caption: [danger("✗ Not symmetric:"), " K(x, y) ≠ K(y, x), which no dot product allows."],
    };
  if (verdict === "negative") {
    const count = eigenvalues.filter((value) => value < -tolerance).length;
    const explanation = " An eigenvalue is a squared length in feature space, so no such space exists.";
    return {
      title: "This K is not a kernel",
      caption: [danger(`✗ ${count} ${count === 1 ? "is" : "are"} negative.`), explanation],
    };
  }

  let title = `${formatCount(dominantCount, "feature")} ${dominantCount === 1 ? "does" : "do"} most of the work`;
  let lead = `${dominantCount === 1 ? "It holds" : "They hold"} 99% of the eigenvalue sum.`;
  if (explicitFeatureCount !== undefined) {
    title = `The kernel has ${formatFeatureCount(explicitFeatureCount)} feature${explicitFeatureCount === 1 ? "" : "s"}`;
    lead =
      rank === explicitFeatureCount
        ? "One for each Gram eigenvalue."
        : `Here ${dominantCount} hold${dominantCount === 1 ? "s" : ""} 99% of the eigenvalue sum.`;
  }
  if (rank === 0) [title, lead] = ["Every eigenvalue is 0", "K is 0 on these points."];
  if (trainingCount === undefined) [title, lead] = [`Rank ${rank} on nine points`, "The Gram matrix of {−1, 0, 1}²."];
  const selected = view.eigenfunctions[scene.eigenfunction ?? -1];
  if (selected) {
    const noun = model?.targets ? "targets" : "labels";
    const name = { text: `Feature ${Number(scene.eigenfunction) + 1}`, isBold: true };
    return {
      title,
      caption: [name, `, an eigenfunction of K, explains ${formatShare(selected.labelShare)} of the ${noun}.`],
    };
  }
  return { title, caption: [`${lead} `, { text: "✓\u00a0None is negative", isBold: true }, ", as a kernel requires."] };
}

/** Mercer's condition in full, for the panel's menu. */
export function describeMercerTest({ eigenvalues, verdict, rank, trainingCount, isKnownPsd }: Eigenvalues): string {
  if (eigenvalues.length === 0) return NO_POINTS;
  const points = describePoints(eigenvalues.length, trainingCount);
  if (verdict === "asymmetric")
    return `On ${points}, K is not symmetric, so Mercer's condition fails. The bars are of (K + Kᵀ) / 2.`;
  if (verdict === "negative")
    return `On ${points}, some c makes cᵀKc\u00a0<\u00a00: K is not positive semi-definite. Mercer's condition fails, so this is not a kernel.`;
  const qualifier = rank < eigenvalues.length ? " to within rounding" : "";
  const conclusion = isKnownPsd ? "which a theorem shows for this kernel" : "so passing here is no proof";
  return `On ${points}, K has rank ${rank}${qualifier} and is positive semi-definite: cᵀKc\u00a0≥\u00a00 for every c. Mercer's condition asks that of all points, ${conclusion}.`;
}

export function getMatrixText({ model }: ChartData, { indices, range, trainingCount }: GramSample): ChartText {
  const title = "The Gram matrix";
  if (trainingCount === 0) return { title, caption: NO_POINTS };
  const [low, high] = range.map((value) => formatNumber(value));
  const order = model?.targets ? "target" : "class";
  return {
    title,
    caption: `K for each pair among ${describePoints(indices.length, trainingCount)}, sorted by ${order}: from ${low} to ${high}.`,
  };
}
