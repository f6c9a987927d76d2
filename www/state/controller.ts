// The state of one figure, without any DOM. Panels see it through the interface `Figure`.

import type { Scene, SceneHandle } from "../../build/wasm.js";
import { EngineClient } from "../engine/client.js";
import { type ComparedViews, ComparisonClient } from "../engine/comparison.js";
import type { Views } from "../engine/results.js";
import { createPalette } from "../marks/palette.js";
import type { LayerName } from "../marks/types.js";
import { isDeepEqual } from "./equality.js";
import type { DraftKey, Figure, PanelName, Tool } from "./figure.js";
import { editResolvedScene, type ResolvedScene } from "./resolved-scene.js";
import {
  type DataShape,
  type FigureError,
  type FullScene,
  type Hyperparameter,
  type RawScene,
  type SceneChanges,
  toFigureError,
  withSceneHandle,
} from "./scene.js";
import { SceneStore } from "./store.js";

export interface FigureListener {
  /** Something that is rendered may have changed. */
  onUpdate(): void;
  /** The committed scene changed. */
  onSceneChange(isByReader: boolean): void;
}

const DRAFT_KEYS: DraftKey[] = ["formula", "phi"];

export class FigureController implements Figure {
  readonly store = new SceneStore();
  readonly results = new EngineClient(() => this.requestUpdate());
  readonly comparison = new ComparisonClient(() => this.requestUpdate());
  palette = createPalette();
  highlightedLayer?: LayerName;
  isLiftLineActive = false;
  hoveredIndices: readonly number[] = [];
  tool: Tool = "move";
  paintLabel = 1;
  /** While the page reads a stored scene, nothing is computed and `settled` does not resolve. */
  isRestoring = false;

  readonly #listener: FigureListener;
  readonly #subscribers = new Set<() => void>();
  #visiblePanels: readonly PanelName[] = [];
  #previews = new Map<string, SceneChanges>();
  #previewScene?: ResolvedScene;

  constructor(listener: FigureListener) {
    this.#listener = listener;
  }

  /** The committed scene with the previews applied. */
  get displayed(): ResolvedScene {
    return this.#previewScene ?? this.store.resolved;
  }

  get scene(): FullScene {
    return this.displayed.full;
  }

  get explicitScene(): Scene {
    return this.store.explicit;
  }

  get hyperparameters(): readonly Hyperparameter[] {
    return this.displayed.hyperparameters;
  }

  get pointCount(): number {
    return this.dataShape.pointCount;
  }

  get dataShape(): DataShape {
    return this.displayed.dataShape;
  }

  get isLoaded(): boolean {
    return this.store.isLoaded;
  }

  get isGestureActive(): boolean {
    return this.store.gesture !== undefined;
  }

  get views(): Views {
    return this.results.views;
  }

  get visiblePanels(): readonly PanelName[] {
    return this.#visiblePanels;
  }

  set visiblePanels(names: readonly PanelName[]) {
    this.#visiblePanels = names;
    if (!names.includes("points")) this.tool = "move";
  }

  get canUndo(): boolean {
    return this.store.history.canUndo;
  }

  get canRedo(): boolean {
    return this.store.history.canRedo;
  }

  get canReset(): boolean {
    return !isDeepEqual(this.store.explicit, this.store.resetTarget);
  }

  get errors(): readonly FigureError[] {
    const draftErrors = DRAFT_KEYS.map((key) => this.store.getDraft(key)?.error);
    const { kernel, lift } = this.scene;
    const isVisible = (error?: FigureError) =>
      error?.key === "formula" ? kernel === "formula" : [kernel, lift, ...this.visiblePanels].includes("phi");
    return [this.store.error, ...draftErrors.filter(isVisible), this.results.error].filter((error) => !!error);
  }

  isKeyEditable(key: keyof Scene): boolean {
    const { controls } = this.scene;
    return controls === "all" || (controls !== "none" && controls.includes(key));
  }

  change(changes: SceneChanges, gesture?: string): boolean {
    return this.#runAction(() => {
      if (!this.store.edit((handle) => handle.change(changes), gesture, changes)) return false;
      // Choosing the formula kernel again resubmits the committed formula, and keeps its draft.
      for (const key of DRAFT_KEYS) if (key in changes && !("kernel" in changes)) this.store.setDraft(key, undefined);
      return true;
    });
  }

  editScene(edit: (handle: SceneHandle) => void, gesture?: string): boolean {
    return this.#runAction(() => this.store.edit(edit, gesture));
  }

  replaceScene(scene: object): boolean {
    return this.#runAction(() => this.store.load(scene as RawScene));
  }

  endGesture(): void {
    this.store.gesture = undefined;
    this.requestUpdate();
  }

  leaveLesson(): void {
    this.#runAction(() => this.store.leaveLesson());
  }

  undo(): void {
    this.#runAction(() => this.store.moveInHistory("undo"));
  }

  redo(): void {
    this.#runAction(() => this.store.moveInHistory("redo"));
  }

  reset(): void {
    this.#runAction(() => this.store.reset());
  }

  cancelComputation(): void {
    const { lastCompletedScene, progress } = this.results;
    if (lastCompletedScene && progress?.[0] === "training" && !this.#previewScene) {
      this.#runAction(() => this.store.revertTo(lastCompletedScene));
    } else this.results.cancel({ key: "scene", message: "Stopped. Change any setting to start again." });
  }

  setPreview(owner: string, changes: SceneChanges | undefined): void {
    if (!this.isLoaded || isDeepEqual(changes, this.#previews.get(owner))) return;
    const previews = new Map(this.#previews);
    if (changes) previews.set(owner, changes);
    else previews.delete(owner);
    const applyPreviews = (handle: SceneHandle) => {
      for (const preview of previews.values()) handle.change(preview);
    };
    try {
      this.#setPreviews(
        previews,
        previews.size > 0 ? editResolvedScene(this.store.resolved, applyPreviews) : undefined,
      );
    } catch (thrown) {
      this.store.error = toFigureError(thrown);
    }
    this.requestUpdate();
  }

  hasPreview(owner: string): boolean {
    return this.#previews.has(owner);
  }

  getDraft(key: DraftKey): string | undefined {
    return this.store.getDraft(key)?.text;
  }

  setDraft(key: DraftKey, text: string): boolean {
    if (this.change({ [key]: key === "phi" && text === "" ? undefined : text }, key)) return true;
    const { store } = this;
    if (store.error) store.setDraft(key, { text, baseText: store.explicit[key], error: { ...store.error, key } });
    store.error = undefined;
    return false;
  }

  discardDraft(key: DraftKey): void {
    this.store.setDraft(key, undefined);
    this.requestUpdate();
  }

  getError(key: string): FigureError | undefined {
    return this.errors.find((error) => error.key === key);
  }

  reportError(error: FigureError | undefined): void {
    this.store.error = error;
    this.requestUpdate();
  }

  dismissError(): void {
    this.reportError(undefined);
  }

  setHoveredIndices(indices: readonly (number | undefined)[]): void {
    const defined = indices.filter((index) => index !== undefined);
    if (isDeepEqual(defined, this.hoveredIndices)) return;
    this.hoveredIndices = defined;
    this.requestUpdate();
  }

  setLiftLineActive(isActive: boolean): void {
    if (isActive === this.isLiftLineActive) return;
    this.isLiftLineActive = isActive;
    this.requestUpdate();
  }

  setHighlightedLayer(layer: LayerName | undefined): void {
    this.highlightedLayer = layer;
    this.requestUpdate();
  }

  requestComparison(views: ComparedViews): void {
    this.comparison.submitRequest(this.displayed, views);
  }

  setTool(tool: Tool, paintLabel = this.paintLabel): void {
    this.tool = tool;
    this.paintLabel = paintLabel;
    this.requestUpdate();
  }

  formatLink(scene: Scene): string {
    const { explicit, handle } = this.store.resolved;
    return handle && scene === explicit ? handle.toLink() : withSceneHandle(scene, (other) => other.toLink());
  }

  requestUpdate(): void {
    this.#listener.onUpdate();
  }

  subscribe(subscriber: () => void): () => void {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  }

  notifySubscribers(): void {
    for (const subscriber of this.#subscribers) subscriber();
  }

  /** Runs `update`, and if the scene changed, drops the state that belonged to the previous scene. */
  updateStore<T>(update: (store: SceneStore) => T, isByReader = false): T {
    const { explicit, replacementCount } = this.store;
    const pointCount = this.pointCount;
    const result = update(this.store);
    if (this.store.replacementCount !== replacementCount) this.tool = "move";
    this.requestUpdate();
    if (this.store.explicit === explicit) return result;
    this.#setPreviews(new Map());
    if (this.pointCount !== pointCount) this.hoveredIndices = [];
    this.#listener.onSceneChange(isByReader);
    return result;
  }

  #setPreviews(previews: Map<string, SceneChanges>, scene?: ResolvedScene): void {
    this.#previewScene?.handle?.free();
    this.#previews = previews;
    this.#previewScene = scene;
  }

  #runAction(action: () => unknown): boolean {
    return this.isLoaded && this.updateStore(action, true) !== false;
  }
}
