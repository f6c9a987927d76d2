// Keeps data sets that are too large for `history.state` in IndexedDB. Each is written once.

import { createStore, delMany, get, keys, set } from "idb-keyval";
import type { Scene } from "../../build/wasm.js";
import type { Snapshot, Workspace } from "../state/store.js";

/** Firefox limits `history.state` to 16 MiB, and a snapshot holds up to four scenes. */
const MAX_INLINE_VALUES = 100_000;
const MAX_STORED_DATA_SETS = 20;

type Points = NonNullable<Scene["points"]>;
/** A scene whose `points` may have been replaced by their key in the database. */
type StoredScene = Scene & { pointsKey?: string };

const database = createStore("kernel-trick", "points");
const keysByPoints = new WeakMap<Points, string>();
const evictedKeys = new Set<string>();
/** The keys in the newest snapshot, which are never evicted. */
let keysInUse = new Set<string>();

export function countValues({ points = [] }: Scene): number {
  return points.length * (points[0]?.length ?? 0);
}

/** Returns at once; `onError` is called if a write fails later. */
export function storeLargePoints(snapshot: Snapshot, onError: (cause: unknown) => void): Snapshot {
  const stored = mapScenes(snapshot, (scene): StoredScene => {
    const { points, ...otherKeys } = scene;
    if (!points || countValues(scene) <= MAX_INLINE_VALUES) return scene;
    let pointsKey = keysByPoints.get(points);
    if (!pointsKey || evictedKeys.has(pointsKey)) {
      // Keys sort by age.
      pointsKey = `${Date.now()}-${Math.random()}`;
      keysByPoints.set(points, pointsKey);
      writePoints(pointsKey, points).catch(onError);
    }
    return { ...otherKeys, pointsKey };
  });
  keysInUse = listPointKeys(stored);
  return stored;
}

/** The keys that `loadLargePoints` has to read. */
export function listPointKeys(snapshot: Snapshot): Set<string> {
  const pointKeys = new Set<string>();
  mapScenes(snapshot, (scene) => {
    if (scene.pointsKey) pointKeys.add(scene.pointsKey);
    return scene;
  });
  return pointKeys;
}

export async function loadLargePoints(snapshot: Snapshot): Promise<Snapshot> {
  const pointsByKey = new Map<string, Points>();
  for (const key of listPointKeys(snapshot)) {
    const points = await get<Points>(key, database);
    if (!points) throw new Error("They are no longer in this browser's storage.");
    pointsByKey.set(key, points);
    keysByPoints.set(points, key);
  }
  return mapScenes(snapshot, ({ pointsKey, ...scene }) =>
    pointsKey ? { ...scene, points: pointsByKey.get(pointsKey) } : scene,
  );
}

async function writePoints(key: string, points: Points): Promise<void> {
  // Until the write completes, the browser asks before it leaves the page.
  const confirmUnload = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", confirmUnload);
  await set(key, points, database).finally(() => removeEventListener("beforeunload", confirmUnload));

  const oldKeys = (await keys<string>(database)).slice(0, -MAX_STORED_DATA_SETS).filter((key) => !keysInUse.has(key));
  for (const oldKey of oldKeys) evictedKeys.add(oldKey);
  await delMany(oldKeys, database);
}

function mapScenes(snapshot: Snapshot, convert: (scene: StoredScene) => StoredScene): Snapshot {
  const mapWorkspace = ({ scene, resetTarget, drafts }: Workspace): Workspace => {
    return { scene: convert(scene), resetTarget: convert(resetTarget), drafts };
  };
  return { ...mapWorkspace(snapshot), suspended: snapshot.suspended && mapWorkspace(snapshot.suspended) };
}
