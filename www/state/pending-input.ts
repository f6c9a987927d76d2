// What the author has given an element and the core has not validated yet: a scene or link, then attributes.

import { KERNELS, KEYS } from "../../build/catalog.js";
import { DEFAULT_SCENE, type ResolvedScene } from "./resolved-scene.js";
import { type Hyperparameter, parseLink, type RawScene, toFigureError } from "./scene.js";
import type { SceneStore } from "./store.js";

export class PendingInput {
  #scene?: RawScene | string = {};
  #attributes: RawScene = {};

  get isEmpty(): boolean {
    return this.#scene === undefined && Object.keys(this.#attributes).length === 0;
  }

  /** The keys given so far, or undefined if they include a link, which only the core can parse. */
  get rawScene(): RawScene | undefined {
    return typeof this.#scene === "string" ? undefined : { ...this.#scene, ...this.#attributes };
  }

  setScene(sceneOrLink: RawScene | string): void {
    this.#scene = sceneOrLink;
    this.#attributes = {};
  }

  setAttribute(name: string, text: string | undefined): void {
    this.#attributes[name] = text;
  }

  /** Moves the input into `store`. The core must have loaded. */
  applyTo(store: SceneStore): void {
    const [scene, attributes] = [this.#scene, this.#attributes];
    this.#scene = undefined;
    this.#attributes = {};
    try {
      const raw = typeof scene === "string" ? parseLink(scene) : scene;
      if (raw === undefined) store.loadAttributes(attributes);
      else if (Object.keys(attributes).length === 0) store.load(raw);
      else {
        const removed = Object.fromEntries(Object.keys(store.explicit).map((key) => [key, undefined]));
        store.loadAttributes({ ...removed, ...raw, ...attributes });
      }
    } catch (thrown) {
      if (!store.isLoaded) store.load({});
      store.error = toFigureError(thrown);
    }
  }

  /** Estimates the keys that determine the layout, so that the page does not shift when the core loads. */
  estimateScene(): ResolvedScene {
    const raw = this.rawScene ?? {};
    const getWords = (key: string): string[] => String(raw[key]).match(/\w+/g) ?? [];
    const kernel = KERNELS.find(({ name }) => raw.kernel && name.startsWith(String(raw.kernel)));
    const panels = getWords("panels").filter((name) => KEYS.panels.words?.includes(name));
    const keywords = (["theme", "lift", "drawer", "section"] as const)
      .filter((key) => KEYS[key].words?.includes(String(raw[key])))
      .map((key) => [key, raw[key]]);
    const full = Object.assign(
      { ...DEFAULT_SCENE.full, ...Object.fromEntries(keywords) },
      panels.length > 0 && { panels },
      (raw.controls ?? "all") !== "all" && { controls: getWords("controls").filter((name) => name in KEYS) },
      kernel && { kernel: kernel.name },
    );
    const isUsed = (name: string) => kernel?.name !== "formula" || getWords("formula").includes(name);
    const hyperparameters = kernel?.hyperparameters.filter(isUsed) as Hyperparameter[] | undefined;
    return { ...DEFAULT_SCENE, full, hyperparameters: hyperparameters ?? DEFAULT_SCENE.hyperparameters };
  }
}
