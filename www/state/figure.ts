// What panels and controls get: the values that they may read and the actions that they may take.

import type { Scene, SceneHandle } from "../../build/wasm.js";
import type { ComparedViews, ComparisonClient } from "../engine/comparison.js";
import type { EngineResults, Views } from "../engine/results.js";
import type { Palette } from "../marks/palette.js";
import type { LayerName } from "../marks/types.js";
import type { DataShape, FigureError, FullScene, Hyperparameter, SceneChanges } from "./scene.js";

export type PanelName = NonNullable<Scene["panels"]>[number];
/** What a click on the main plot does. "add" paints the class `paintLabel`, or a regression point. */
export type Tool = "move" | "add" | "relabel" | "erase";
/** The keys whose text is typed, and so can be a draft. */
export type DraftKey = "formula" | "phi";

export interface Figure {
  /** The scene on screen: the defaults, then the explicit keys, then any preview. */
  readonly scene: FullScene;
  /** The committed keys, without defaults or previews. */
  readonly explicitScene: Scene;
  /** The hyperparameters of the kernel on screen. */
  readonly hyperparameters: readonly Hyperparameter[];
  readonly pointCount: number;
  readonly dataShape: DataShape;
  /** False until the core has loaded; until then, actions do nothing. */
  readonly isLoaded: boolean;
  readonly isGestureActive: boolean;
  readonly results: EngineResults;
  readonly views: Views;
  /** The results for `compare`, which `requestComparison` keeps up to date. */
  readonly comparison: Pick<ComparisonClient, "plots" | "progress">;
  requestComparison(views: ComparedViews): void;
  readonly palette: Palette;
  /** The layer that the prose points at, which every plot emphasizes. */
  readonly highlightedLayer?: LayerName;
  setHighlightedLayer(layer: LayerName | undefined): void;
  readonly visiblePanels: readonly PanelName[];
  /** Whether `controls` lets the reader change `key`. */
  isKeyEditable(key: keyof Scene): boolean;

  /**
   * Sets or removes keys. Returns false, changes nothing and records the error if the result is invalid.
   * Consecutive changes with one `gesture` name are one undo step; with `gesture = ""` there is no undo step.
   */
  change(changes: SceneChanges, gesture?: string): boolean;
  /** As `change`, for any sequence of edits: all are committed, or none. */
  editScene(edit: (handle: SceneHandle) => void, gesture?: string): boolean;
  /** Replaces the whole scene, as opening a file does. `reset` then returns to it. */
  replaceScene(scene: object): boolean;
  endGesture(): void;
  /**
   * A scene with the key `lesson` suspends the reader's scene, drafts and Reset target. This restores them.
   * Enter a lesson or change its step with `replaceScene({ ...step, lesson, page })`.
   */
  leaveLesson(): void;

  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly canReset: boolean;
  undo(): void;
  redo(): void;
  reset(): void;
  /** Abandons slow training, and returns to the last scene that finished. */
  cancelComputation(): void;

  /**
   * Shows `changes` without committing them to the scene, the undo history or the address; `undefined` ends
   * that owner's preview. Previews of several owners are applied in order. Any commit ends them all.
   */
  setPreview(owner: string, changes: SceneChanges | undefined): void;
  hasPreview(owner: string): boolean;

  /** Typed text that was rejected. While there is one, show no verdict about that key. */
  getDraft(key: DraftKey): string | undefined;
  /** Commits `text` if it is valid; else keeps it as the draft, with its error, until it is fixed or discarded. */
  setDraft(key: DraftKey, text: string): boolean;
  discardDraft(key: DraftKey): void;

  /** Every current error: the last rejected action's, the drafts', then the engine's. */
  readonly errors: readonly FigureError[];
  getError(key: string): FigureError | undefined;
  /** Records the failure of an action, such as an import. The next successful action clears it. */
  reportError(error: FigureError): void;
  dismissError(): void;

  /** The indices of the points under the pointer, which every plot marks. */
  readonly hoveredIndices: readonly number[];
  setHoveredIndices(indices: readonly (number | undefined)[]): void;
  /** Whether the reader is using the lift's line, so that the main plot shows its preimage. */
  readonly isLiftLineActive: boolean;
  setLiftLineActive(isActive: boolean): void;
  /** Reverts to "move" when the points panel closes or the scene is replaced. */
  readonly tool: Tool;
  /** The label that "add" paints: -1, +1 or a class index. */
  readonly paintLabel: number;
  setTool(tool: Tool, paintLabel?: number): void;

  /** Schedules a render, for a panel whose own state changed. */
  requestUpdate(): void;
  /** Calls `subscriber` after every render, until the returned function is called. */
  subscribe(subscriber: () => void): () => void;
}
