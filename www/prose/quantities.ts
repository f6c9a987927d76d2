// The numbers that prose can name: the numeric scene keys, and read-only results of the model.

import { KEYS } from "../../build/catalog.js";
import type { Scene } from "../../build/wasm.js";
import { getCurrentPosition } from "../charts/grid.js";
import type { Figure } from "../state/figure.js";
import { formatInteger, formatNumber, formatPercent } from "../text/format.js";

export interface Quantity {
  /** Set for a scene key, which the reader can change. */
  key?: keyof Scene;
  /** `undefined` where the scene has no such number, as for `holdoutAccuracy` with no held-out points. */
  read(figure: Figure): number | undefined;
  format(value: number): string;
}

function defineResult(read: (figure: Figure) => number | null | undefined, format: Quantity["format"]): Quantity {
  // After an error the model on screen belongs to an earlier scene.
  return { read: (figure) => (figure.results.error ? undefined : (read(figure) ?? undefined)), format };
}

const RESULTS: Record<string, Quantity> = {
  accuracy: defineResult(({ results }) => results.model?.accuracy, formatPercent),
  holdoutAccuracy: defineResult(({ results }) => results.model?.holdoutAccuracy, formatPercent),
  rmse: defineResult(({ results }) => results.model?.rmse, formatNumber),
  holdoutRmse: defineResult(({ results }) => results.model?.holdoutRmse, formatNumber),
  supportCount: defineResult(({ results }) => results.summary?.supportIndices.length, formatInteger),
  updateCount: defineResult(({ results }) => results.model?.mistakes && results.summary?.updates, formatInteger),
  gridScore: defineResult(readGridScore, formatNumber),
  guessAccuracy: defineResult(({ views }) => views.guess?.accuracy, formatPercent),
  lineAccuracy: defineResult(({ views }) => views.lift?.accuracy, formatPercent),
};

/** Keys without a slider whose value is a count or an index. */
const INDEX_KEYS = ["step", "eigenfunction", "submodel"];

/** Throws if `name` is neither a numeric scene key nor a result. */
export function getQuantity(name: string): Quantity {
  if (Object.hasOwn(RESULTS, name)) return RESULTS[name];
  const key = name as keyof Scene;
  const spec = Object.hasOwn(KEYS, key) ? KEYS[key] : undefined;
  if (spec?.slider || INDEX_KEYS.includes(key)) {
    return { key, read: (figure) => readKey(figure, key), format: (value) => formatNumber(value, 6) };
  }
  const cause = spec ? "is a scene key whose value is not a number" : "is not a known name";
  throw new Error(`“${name}” ${cause}. Use a numeric scene key such as gamma, or ${Object.keys(RESULTS).join(", ")}.`);
}

/** The cross-validated score of the grid search's cell that is nearest to the scene. */
function readGridScore({ views: { grid }, scene }: Figure): number | undefined {
  if (!grid) return undefined;
  const [column, row] = getCurrentPosition(grid, scene).map(Math.round);
  return grid.cells[column * grid.values[1].length + row]?.score;
}

function readKey({ scene, pointCount }: Figure, key: keyof Scene): number | undefined {
  const value = scene[key];
  // `holdout` may list indices instead of giving a fraction.
  if (Array.isArray(value)) return value.length / pointCount;
  return typeof value === "number" ? value : undefined;
}

/** A decimal number, with an optional exponent or percent sign; NaN for any other text. */
export function parseNumber(text: string): number {
  const match = /^([-+]?(?:\d+\.?\d*|\.\d+))(?:e([-+]?\d{1,3}))?\s*(%?)$/i.exec(text.trim().replaceAll("−", "-"));
  // Shifting the exponent keeps 82% equal to 0.82, which a division would not always do.
  return match ? Number(`${match[1]}e${Number(match[2] ?? 0) - (match[3] ? 2 : 0)}`) : Number.NaN;
}
