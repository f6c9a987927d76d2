// The types of a scene, and the calls into Rust that validate one.

import type { DEFAULTS } from "../../build/catalog.js";
import { type CoreError, readLink, type Scene, SceneHandle } from "../../build/wasm.js";

/** A scene with its defaults filled in. */
export type FullScene = Scene & Required<Pick<Scene, Exclude<keyof typeof DEFAULTS, ConditionalKey>>>;
/** Keys whose default depends on other keys. */
type ConditionalKey = "preset" | "n" | "noise" | "flip" | "gamma";

/** Keys and values that have not been validated. */
export type RawScene = Record<string, unknown>;
/** Keys to set. `undefined` removes a key, and a string is parsed as an attribute's text. */
export type SceneChanges = { [Key in keyof Scene]?: Scene[Key] | string };
/** `classCount` is 0 for regression. */
export type DataShape = ReturnType<SceneHandle["getDataShape"]>;
export type Hyperparameter = ReturnType<SceneHandle["getHyperparameterNames"]>[number];

/** An error from the core. `span` indexes into `text`, the rejected `formula` or `phi`. */
export type FigureError = Pick<CoreError, "key" | "message"> & { span?: CoreError["span"]; text?: string };

export function withSceneHandle<T>(scene: object, use: (handle: SceneHandle) => T): T {
  const handle = new SceneHandle(scene);
  try {
    return use(handle);
  } finally {
    handle.free();
  }
}

/** The keys of a link, not yet validated. */
export function parseLink(link: string): SceneChanges {
  return Object.fromEntries(readLink(link));
}

/** Rethrows anything but a validation error, so that a bug is never shown as bad input. */
export function toFigureError(thrown: unknown, source: object = {}): FigureError {
  const { key, message, span } = thrown as CoreError;
  if (key === undefined) throw thrown;
  const text = (source as RawScene)[key];
  return { key, message, span, text: span && typeof text === "string" ? text : undefined };
}

/** The form in which the public API throws and reports errors. */
export function toPublicError({ key, message, span }: FigureError): Error & FigureError {
  return Object.assign(new Error(message), { key, span });
}
