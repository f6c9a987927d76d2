// The `set` and `reset` attributes: changes to a scene, in link syntax.

import type { Scene } from "../../build/wasm.js";
import type { Figure } from "../state/figure.js";
import { parseLink, type SceneChanges, withSceneHandle } from "../state/scene.js";

/** The changes in `element`'s `set` attribute. A key with no value, as in `gamma=`, returns to its default. */
export function parseChanges(element: Element): SceneChanges {
  const entries = Object.entries(parseLink(element.getAttribute("set") ?? ""));
  return Object.fromEntries(entries.map(([key, text]) => [key, text || undefined]));
}

/** The scene that `element`'s `set` and `reset` attributes make of `scene`. Throws if the result is invalid. */
export function applyAttributes(scene: Scene, element: Element): Scene {
  return withSceneHandle(element.hasAttribute("reset") ? { theme: scene.theme } : scene, (handle) => {
    handle.change(parseChanges(element));
    return handle.getExplicitKeys();
  });
}

/** Changes every figure, or else none: throws if any of them would become invalid. */
export function changeFigures(figures: Figure[], changes: SceneChanges, gesture?: string): void {
  for (const { explicitScene } of figures) withSceneHandle(explicitScene, (handle) => handle.change(changes));
  for (const figure of figures) figure.change(changes, gesture);
}
