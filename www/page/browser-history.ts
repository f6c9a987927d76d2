// Keeps the browser's history and the figure's scene in sync. The URL holds the scene as a link. `history.state`
// holds a snapshot, which adds what a link lacks: drafts, the Reset target and the scene that a lesson suspended.

import type { Scene } from "../../build/wasm.js";
import { getController } from "../element/internals.js";
import type { KernelTrickElement } from "../element.js";
import { isNavigation } from "../state/navigation.js";
import type { Snapshot } from "../state/store.js";
import { type HistoryEntry, HistoryWriter } from "./history-writer.js";
import { countValues, listPointKeys, loadLargePoints, storeLargePoints } from "./point-storage.js";

/** Firefox limits a URL to 1 MiB. */
const MAX_HASH_LENGTH = 1_000_000;
/** Stands for a scene that exceeds MAX_HASH_LENGTH. */
const OVERSIZED_HASH = "#too-large-for-a-link";
const OVERSIZED_MESSAGE = "This scene is too large for a link. Its author can save it from Share, as HTML or JSON.";

export function syncBrowserHistory(element: KernelTrickElement): void {
  const figure = getController(element);
  const { store } = figure;
  const writer = new HistoryWriter();
  /** The page's own scene, which is shown when there is no hash. */
  const initialScene = element.scene;
  /** The snapshot of the current entry. Undefined while an entry is being read. */
  let recorded: Snapshot | undefined;
  let recordedReplacementCount = 0;
  let readCount = 0;

  function reportStorageError(action: string, cause: unknown): undefined {
    figure.reportError({ key: "points", message: `The points could not be ${action}. ${(cause as Error).message}` });
  }

  function formatHash(scene: Scene): string {
    // Each value takes at least two characters.
    const link = 2 * countValues(scene) > MAX_HASH_LENGTH ? undefined : figure.formatLink(scene);
    return link === undefined || link.length > MAX_HASH_LENGTH ? OVERSIZED_HASH : `#${link}`;
  }

  function enqueueEntry(method: "pushState" | "replaceState", snapshot: Snapshot, hash?: string): void {
    recorded = snapshot;
    recordedReplacementCount = store.replacementCount;
    writer.enqueue(method, () => ({
      hash: hash ?? formatHash(snapshot.scene),
      snapshot: storeLargePoints(snapshot, (cause) => reportStorageError("stored for a reload", cause)),
    }));
  }

  function recordChange(): void {
    if (!recorded) return;
    const snapshot = store.createSnapshot();
    const [isSceneChanged, isDraftChanged] = [snapshot.scene !== recorded.scene, snapshot.drafts !== recorded.drafts];
    if (!isSceneChanged && !isDraftChanged) return;
    const isReplaced = store.replacementCount !== recordedReplacementCount;
    const isPush = isSceneChanged && (isReplaced || isNavigation(recorded.scene, snapshot.scene));
    enqueueEntry(isPush ? "pushState" : "replaceState", snapshot);
    if (isPush || isDraftChanged || !figure.isGestureActive) writer.flush();
  }

  function showHash(): void {
    const hash = getHash();
    if (hash && hash !== OVERSIZED_HASH) element.link = hash;
    else if (figure.isLoaded) element.scene = initialScene;
  }

  async function readEntry(): Promise<void> {
    const readId = ++readCount;
    const isFirstRead = readId === 1;
    const entry = history.state as HistoryEntry | null;
    let snapshot = entry?.hash === getHash() ? entry.snapshot : undefined;
    writer.clear();
    recorded = undefined;
    if (!snapshot) showHash();

    figure.isRestoring = true;
    if (!figure.isLoaded)
      await new Promise((resolve) => element.addEventListener("scene-change", resolve, { once: true }));
    if (snapshot && listPointKeys(snapshot).size > 0) {
      snapshot = await loadLargePoints(snapshot).catch((cause) => reportStorageError("restored", cause));
    }
    if (readId !== readCount) return;
    figure.isRestoring = false;
    figure.updateStore(() => {
      if (snapshot) store.restoreSnapshot(snapshot);
      else if (getHash() === OVERSIZED_HASH) store.error ??= { key: "scene", message: OVERSIZED_MESSAGE };
      else if (isFirstRead && !initialScene.lesson) store.setSuspendedScene(initialScene);
    });
    if (isFirstRead) store.history.clear();

    // The hash stays as it was typed until the scene changes. An invalid one reports its error again on reload.
    enqueueEntry("replaceState", store.createSnapshot(), getHash());
    if (store.error) writer.clear();
    writer.flush();
  }

  element.addEventListener("scene-change", recordChange);
  // Drafts change without a change of scene. Typed text is recorded at once, and a discarded draft after a render.
  element.addEventListener("input", recordChange);
  figure.subscribe(recordChange);
  // A write would interrupt a drag, but a reload or a navigation may follow the end of one at once.
  for (const type of ["pointerdown", "pointerup", "pointercancel", "keyup", "click"]) {
    addEventListener(type, () => writer.setPaused(type === "pointerdown"), { capture: true });
  }
  addEventListener("popstate", readEntry);
  readEntry();
}

/** Unlike `location.hash`, this tells a bare `#`, which is the link of the default scene, from no hash. */
function getHash(): string {
  return /#.*/s.exec(location.href)?.[0] ?? "";
}
