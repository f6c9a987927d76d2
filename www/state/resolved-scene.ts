// A validated scene, with the values that Rust derives from it.

import { DEFAULTS } from "../../build/catalog.js";
import { type PackedRows, type Scene, SceneHandle } from "../../build/wasm.js";
import type { PackedPoints } from "../engine/protocol.js";
import { isDeepEqual } from "./equality.js";
import type { DataShape, FullScene, Hyperparameter } from "./scene.js";

export interface ResolvedScene {
  /** The keys that are set. */
  readonly explicit: Scene;
  readonly full: FullScene;
  /** `explicit` without `points`, `labels` and `targets`, which are in `packedPoints`. */
  readonly settings: Scene;
  /** Keeps its identity until the points change. */
  readonly packedPoints: PackedPoints;
  readonly dataShape: DataShape;
  readonly hyperparameters: readonly Hyperparameter[];
  /** The scene in Rust, so that a change does not convert the points again. The owner frees it. */
  readonly handle?: SceneHandle;
}

export const DEFAULT_SCENE: ResolvedScene = {
  explicit: {},
  full: DEFAULTS,
  settings: {},
  packedPoints: {},
  dataShape: { pointCount: DEFAULTS.n, featureCount: 2, classCount: 2 },
  hyperparameters: ["gamma"],
};

/** Throws the core's error if `edit` fails. */
export function editResolvedScene(previous: ResolvedScene, edit: (handle: SceneHandle) => void): ResolvedScene {
  const handle = previous.handle?.clone() ?? new SceneHandle({});
  try {
    edit(handle);
  } catch (error) {
    handle.free();
    throw error;
  }
  return resolveScene(handle, previous);
}

/** Takes ownership of `handle`. Values that equal those of `previous` keep their identity. */
export function resolveScene(handle: SceneHandle, previous: ResolvedScene): ResolvedScene {
  const settings = reuseEqualValues(handle.getSettings(), previous.settings);
  const hasSamePoints = previous.handle !== undefined && handle.hasSamePoints(previous.handle);
  const packedPoints = hasSamePoints ? previous.packedPoints : handle.getPackedPoints();
  const { points, labels, targets } = hasSamePoints ? previous.explicit : unpackPoints(packedPoints, previous.explicit);
  const explicit = { ...(points && { points }), ...(labels && { labels }), ...(targets && { targets }), ...settings };
  const full = reuseEqualValues({ ...handle.getDefaults(), ...explicit } as FullScene, previous.full);
  const [dataShape, hyperparameters] = [handle.getDataShape(), handle.getHyperparameterNames()];
  return { explicit, full, settings, packedPoints, dataShape, hyperparameters, handle };
}

function reuseEqualValues<T extends object>(values: T, previous: T): T {
  for (const key in values) if (isDeepEqual(values[key], previous[key])) values[key] = previous[key];
  return values;
}

function unpackPoints({ points, labels, targets }: PackedPoints, previous: Scene): Scene {
  const unpacked = {
    points: points && unpackRows(points, previous.points ?? []),
    labels: labels && Array.from(labels),
    targets: targets && Array.from(targets),
  };
  return reuseEqualValues<Scene>(unpacked, previous);
}

/** Unchanged rows are shared with `previousRows`, so that an undo step costs one pointer for each. */
function unpackRows({ columnCount, values }: PackedRows, previousRows: number[][]): number[][] {
  const rowCount = columnCount > 0 ? values.length / columnCount : 0;
  // After a removal, the later rows have moved up.
  const shift = Math.max(previousRows.length - rowCount, 0);
  const rows: number[][] = [];
  for (let index = 0; index < rowCount; index++) {
    const start = index * columnCount;
    const isEqual = (row?: number[]) => row?.length === columnCount && row.every((x, i) => x === values[start + i]);
    if (isEqual(previousRows[index])) rows.push(previousRows[index]);
    else if (isEqual(previousRows[index + shift])) rows.push(previousRows[index + shift]);
    else rows.push(Array.from(values.subarray(start, start + columnCount)));
  }
  return rows;
}
