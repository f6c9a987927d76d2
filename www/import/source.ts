// The parts of a scene's `source`.

import { type Scene, splitSourceText } from "../../build/wasm.js";

/** The description of the training data, and the name of the held-out file if its rows are still held out. */
export function splitSource({ source, holdout }: Scene): { training?: string; holdoutFile?: string } {
  if (!source || !Array.isArray(holdout)) return { training: source };
  const [training, holdoutFile] = splitSourceText(source);
  return { training, holdoutFile };
}
