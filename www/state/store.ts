// The committed scene of one figure, with its undo history, its drafts and the scene that a lesson suspended.
// Rust validates every change, and a rejected change alters nothing but `error`.

import { type Scene, SceneHandle } from "../../build/wasm.js";
import { isDeepEqual } from "./equality.js";
import type { DraftKey } from "./figure.js";
import { DEFAULT_SCENE, editResolvedScene, type ResolvedScene, resolveScene } from "./resolved-scene.js";
import { type FigureError, type RawScene, toFigureError } from "./scene.js";
import { UndoHistory } from "./undo-history.js";

/** Rejected text. It is active while its key still has `baseText`, so it follows undo and redo. */
export interface Draft {
  text: string;
  baseText: string | undefined;
  error: FigureError;
}

export interface Workspace {
  scene: Scene;
  resetTarget: Scene;
  drafts: Partial<Record<DraftKey, Draft>>;
}

/** Plain data from which `restoreSnapshot` rebuilds everything but the undo history. */
export interface Snapshot extends Workspace {
  /** During a lesson, what the reader had before it. */
  suspended?: Workspace;
}

export class SceneStore {
  resolved: ResolvedScene = DEFAULT_SCENE;
  resetTarget: Scene = this.explicit;
  drafts: Workspace["drafts"] = {};
  /** Why the last action was rejected. */
  error?: FigureError;
  isLoaded = false;
  /** The name of the gesture in progress, whose changes form one undo step. */
  gesture?: string;
  /** Counts the times that the scene was replaced as a whole. */
  replacementCount = 0;
  readonly history = new UndoHistory();

  #suspended?: Workspace;
  /** The Reset target of each scene in the undo history. */
  readonly #earlierResetTargets = new WeakMap<Scene, Scene>();
  /** A later attribute may make these valid, as `labels` does for `points`. */
  #rejectedAttributes: RawScene = {};

  get explicit(): Scene {
    return this.resolved.explicit;
  }

  /** Replaces the scene and the Reset target. If the first scene is invalid, its valid keys are loaded. */
  load(raw: RawScene): boolean {
    const resolved = this.#tryResolve(raw);
    if (!resolved && this.isLoaded) return false;
    this.#replace(resolved ?? resolveScene(SceneHandle.recover(raw).handle, this.resolved));
    return resolved !== undefined;
  }

  loadAttributes(changed: RawScene): void {
    const attributes = { ...this.#rejectedAttributes, ...changed };
    if (this.#amend(attributes)) return;
    // An earlier invalid attribute is still reported, but does not block a valid one.
    const { error } = this;
    if (error && !(error.key in changed) && this.#amend(changed)) this.error = error;
    this.#rejectedAttributes = attributes;
  }

  /** Commits `edit`. With `gesture = ""`, there is no undo step. */
  edit(edit: (handle: SceneHandle) => void, gesture?: string, source?: object): boolean {
    const resolved = this.#catchError(() => editResolvedScene(this.resolved, edit), source);
    if (!resolved) return false;
    if (isDeepEqual(resolved.explicit, this.explicit)) {
      resolved.handle?.free();
      return true;
    }
    const { source: tableName } = resolved.explicit;
    const isImport = tableName !== undefined && tableName !== this.explicit.source;
    this.#commit(resolved, gesture === undefined || (gesture !== "" && gesture !== this.gesture));
    if (isImport) this.resetTarget = resolved.explicit;
    this.gesture = gesture;
    return true;
  }

  reset(): void {
    this.drafts = {};
    this.load(this.resetTarget as RawScene);
  }

  /** Makes `scene`, which was valid earlier, current again. */
  revertTo(scene: Scene): void {
    this.#commit(this.#restore(scene), true);
  }

  moveInHistory(direction: "undo" | "redo"): void {
    const scene = this.history[direction](this.explicit);
    if (!scene) return;
    this.#commit(this.#restore(scene), false);
    this.resetTarget = this.#earlierResetTargets.get(scene) ?? this.resetTarget;
  }

  leaveLesson(): void {
    if (this.explicit.lesson) this.restoreSnapshot(this.#suspended ?? { scene: {}, resetTarget: {}, drafts: {} });
  }

  /** Sets the scene that `leaveLesson` restores, for a lesson that was opened by a link. */
  setSuspendedScene(scene: Scene): void {
    if (this.explicit.lesson) this.#suspended = { scene, resetTarget: scene, drafts: {} };
  }

  getDraft(key: DraftKey): Draft | undefined {
    const draft = this.drafts[key];
    return draft?.baseText === this.explicit[key] ? draft : undefined;
  }

  setDraft(key: DraftKey, draft: Draft | undefined): void {
    if (draft !== this.drafts[key]) this.drafts = { ...this.drafts, [key]: draft };
  }

  createSnapshot(): Snapshot {
    return { scene: this.explicit, resetTarget: this.resetTarget, drafts: this.drafts, suspended: this.#suspended };
  }

  restoreSnapshot({ scene, resetTarget, drafts, suspended }: Snapshot): void {
    const resolved = this.#tryResolve(scene);
    if (!resolved) return;
    this.#replace(resolved);
    if (resetTarget !== scene) this.resetTarget = resetTarget;
    this.drafts = drafts;
    this.#suspended = suspended;
  }

  /** Changes some keys for the author. Reset still reverts the reader's changes to the others. */
  #amend(changed: RawScene): boolean {
    const { explicit, resetTarget } = this;
    if (!this.isLoaded) return this.load(changed);
    const resolved = this.#tryResolve({ ...explicit, ...changed });
    if (!resolved) return false;
    this.#commit(resolved, true);
    // Keys that are valid only in the reader's scene make that scene the target.
    const target = isDeepEqual(explicit, resetTarget) ? resolved : this.#tryResolve({ ...resetTarget, ...changed });
    this.resetTarget = (target ?? resolved).explicit;
    if (target !== resolved) target?.handle?.free();
    this.error = undefined;
    return true;
  }

  #replace(resolved: ResolvedScene): void {
    this.#commit(resolved, this.isLoaded);
    this.resetTarget = resolved.explicit;
    this.replacementCount++;
    this.isLoaded = true;
  }

  #commit(resolved: ResolvedScene, isUndoStep: boolean): void {
    const [previous, next] = [this.explicit, resolved.explicit];
    this.#earlierResetTargets.set(previous, this.resetTarget);
    if (next.lesson && !previous.lesson) {
      this.#suspended = { scene: previous, resetTarget: this.resetTarget, drafts: this.drafts };
      this.drafts = {};
    } else if (!next.lesson && this.#suspended) {
      ({ resetTarget: this.resetTarget, drafts: this.drafts } = this.#suspended);
      this.#suspended = undefined;
    }
    if (isUndoStep && !isDeepEqual(previous, next)) this.history.record(previous, next);
    this.resolved.handle?.free();
    this.resolved = resolved;
    this.gesture = undefined;
    this.#rejectedAttributes = {};
  }

  #restore(scene: Scene): ResolvedScene {
    this.error = undefined;
    return resolveScene(new SceneHandle(scene), this.resolved);
  }

  #tryResolve(raw: object): ResolvedScene | undefined {
    return this.#catchError(() => resolveScene(new SceneHandle(raw), this.resolved), raw);
  }

  /** `source` holds the text to which an error's span refers. */
  #catchError(resolve: () => ResolvedScene, source?: object): ResolvedScene | undefined {
    try {
      const resolved = resolve();
      this.error = undefined;
      return resolved;
    } catch (thrown) {
      this.error = toFigureError(thrown, source);
      return undefined;
    }
  }
}
