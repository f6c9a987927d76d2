// Decides which changes of scene get their own entry in the browser's history.

import type { Scene } from "../../build/wasm.js";
import { isDeepEqual } from "./equality.js";

/** Whether `next` shows other data or another lesson step than `previous`, and is not merely an edit of it. */
export function isNavigation(previous: Scene, next: Scene): boolean {
  const keys = ["lesson", "page", "preset", "source"] as const;
  if (keys.some((key) => previous[key] !== next[key])) return true;
  const [before, after] = [previous.points, next.points];
  if (!before || !after) return before !== after;
  // An edit adds or removes one point, or keeps the count; it changes at most one of the two ends.
  if (Math.abs(before.length - after.length) > 1) return true;
  const isEndChanged = (index: number) => !isDeepEqual(before.at(index), after.at(index));
  return after.length > 1 && isEndChanged(0) && isEndChanged(-1);
}
