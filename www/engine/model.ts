// Joins the parts of a model that the engine sends separately.

import { computeWeightNorm, type Model, type ModelData, type ModelResults, type Scene } from "../../build/wasm.js";

/** `results.scene` has no points, which are sent once, as `data`. */
export function assembleModel(results: ModelResults & { scene: Scene }, data: ModelData): Model {
  const { points, labels, targets } = data;
  const pointKeys = results.scene.preset ? {} : targets ? { points, targets } : { points, labels };
  const model = { ...results, ...data, scene: { ...results.scene, ...pointKeys } };
  let weightNorm: number | null | undefined;
  // It takes time quadratic in the support vectors, so it is computed on first use.
  return Object.defineProperty(model, "weightNorm", { get: () => (weightNorm ??= computeWeightNorm(model)) });
}
