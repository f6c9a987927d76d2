// The undo and redo stacks of one figure.

import type { Scene } from "../../build/wasm.js";
import { isDeepEqual } from "./equality.js";

export const MAX_UNDO_STEPS = 200;

export class UndoHistory {
  readonly #undoStack: Scene[] = [];
  readonly #redoStack: Scene[] = [];

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  /** Records the change from `previous` to `current`. */
  record(previous: Scene, current: Scene): void {
    const stack = this.#undoStack;
    stack.push(previous);
    this.#redoStack.length = 0;
    // After a lesson, undo skips the lesson's scenes.
    while (!current.lesson && stack.at(-1)?.lesson) stack.pop();
    if (isDeepEqual(stack.at(-1), current)) stack.pop();
    if (stack.length <= MAX_UNDO_STEPS) return;
    // Evicts the oldest step that is not the final state of some of the reader's own points.
    const isEvictable = (scene: Scene, index: number) => !scene.points || stack[index + 1]?.points;
    stack.splice(Math.max(stack.findIndex(isEvictable), 0), 1);
  }

  clear(): void {
    this.#undoStack.length = this.#redoStack.length = 0;
  }

  undo(current: Scene): Scene | undefined {
    if (this.canUndo) this.#redoStack.push(current);
    return this.#undoStack.pop();
  }

  redo(current: Scene): Scene | undefined {
    if (this.canRedo) this.#undoStack.push(current);
    return this.#redoStack.pop();
  }
}
