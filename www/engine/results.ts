// What the engine has computed for one figure, as panels may read it.

import type { CoreError, Model, Summary, View } from "../../build/wasm.js";
import type { EngineCalls, EngineError, EngineUpdate } from "./protocol.js";

export type Views = { [V in View as V["name"]]?: V["view"] };

export interface EngineResults {
  /** The model of the last scene that could be trained. */
  readonly model?: Model;
  readonly summary?: Summary;
  /** What the plots draw: the same two, or only the points while no scene has given a model. */
  readonly plotted: { readonly model?: Model; readonly summary?: Summary };
  /** The boundary's shading. */
  readonly image?: ImageData;
  readonly views: Views;
  /** The error of each view that could not be computed. */
  readonly failures: Readonly<Partial<Record<string, CoreError>>>;
  /** Why the newest scene cannot be shown. */
  readonly error?: EngineError;
  /** The current task, and the fraction of it that is done. */
  readonly progress?: EngineUpdate["progress"];
  /** The `performance.now()` since which the engine has reported progress without finishing. */
  readonly busySince: number;
  /** Whether the newest request is unfinished. */
  readonly isPending: boolean;

  /** What a panel shows in place of a missing view: the cause, or else `pendingText`. */
  getPlaceholderText(name: keyof Views, pendingText?: string): string;
  callEngine<Name extends keyof EngineCalls>(
    name: Name,
    ...args: Parameters<EngineCalls[Name]>
  ): Promise<ReturnType<EngineCalls[Name]>>;
}
