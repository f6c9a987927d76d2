// The messages between the page and the engine.

import {
  type CoreError,
  groupFiles,
  importTable,
  previewTable,
  type Scene,
  type SceneHandle,
  type View,
  type WasmEngine,
} from "../../build/wasm.js";

/** One view on screen. The boundary also needs its size in device pixels and its colours. */
export interface ViewRequest {
  name: View["name"];
  width?: number;
  height?: number;
  /** One for each class, with red in the lowest byte. */
  colors?: number[];
}

export type PackedPoints = ReturnType<SceneHandle["getPackedPoints"]>;

export interface ComputeRequest {
  requestId: number;
  /** The scene without its points. */
  settings: Scene;
  views: ViewRequest[];
  /** Whether another scene is likely to follow within a frame. */
  isDrag: boolean;
}

export type EngineUpdate = ReturnType<WasmEngine["runTimeSlice"]> & { requestId: number; requestedViews: string[] };
export type EngineError = Pick<CoreError, "key" | "message"> & { span?: CoreError["span"] };

/** The core's functions that are too slow for the main thread. */
export const WORKER_FUNCTIONS = { groupFiles, importTable, previewTable };

/** Calls that are answered between two time slices. */
export type EngineCalls = typeof WORKER_FUNCTIONS &
  Omit<WasmEngine, "setPoints" | "submitRequest" | "runTimeSlice" | "recycleBuffer" | "cancel" | "free" | symbol>;

export type MessageToEngine = { figureId: number } & (
  | { type: "compute"; request: ComputeRequest /** Omitted if unchanged. */; packedPoints?: PackedPoints }
  | { type: "recycle"; pixels: Uint8ClampedArray }
  | { type: "cancel" | "free" }
  | { type: "call"; callId: number; name: keyof EngineCalls; args: unknown[] }
);

export type MessageFromEngine =
  | { type: "ready" | "crashed" }
  | { type: "update"; figureId: number; update: EngineUpdate }
  | { type: "result"; callId: number; value?: unknown; error?: EngineError };
