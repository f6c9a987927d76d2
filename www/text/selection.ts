// The wording that the model selection tools share.

import type { FitStatus, Scene } from "../../build/wasm.js";
import { getKeyLabel } from "../controls/labels.js";
import { formatNumber, formatPercent, getClassNames } from "./format.js";

export type TunableKey = NonNullable<Scene["sweep"]>;

export const STATUS_LABELS: Record<FitStatus, string> = {
  converged: "converged",
  epochLimit: "stopped at the epoch limit",
  unconverged: "not converged",
  failed: "training fails",
};

export function formatSetting(key: TunableKey, value: number): string {
  return `${getKeyLabel(key)}\u00a0=\u00a0${formatNumber(value)}`;
}

export function getMetricName(isRegression: boolean): string {
  return isRegression ? "RMSE" : "accuracy";
}

export function formatScore(score: number, isRegression: boolean): string {
  return isRegression ? formatNumber(score) : formatPercent(score);
}

/** The names of a binary model's two sides, from their class indices. A missing index is all the other classes. */
export function getSideNames(scene: Scene, classes: (number | null | undefined)[], classCount: number): string[] {
  const names = getClassNames(scene, classCount);
  return classes.map((index) => (typeof index === "number" ? names[index] : "the rest"));
}
