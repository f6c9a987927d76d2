// Writes entries to the browser's history in order, and retries those that its rate limit rejects.

import type { Snapshot } from "../state/store.js";

/** A write costs a frame, so a deferred one waits for a pause in the changes. */
const WRITE_DELAY_MS = 350;
/** Safari allows 100 writes in 10 seconds, and Chrome 200. */
const RETRY_DELAY_MS = 1000;
/** Some sandboxed frames reject every write. */
const MAX_RETRIES = 40;

export interface HistoryEntry {
  hash: string;
  snapshot: Snapshot;
}

interface PendingWrite {
  method: "pushState" | "replaceState";
  createEntry(): HistoryEntry;
}

export class HistoryWriter {
  #queue: PendingWrite[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #retryCount = 0;
  #isPaused = false;

  /** While paused, only an explicit `flush` writes. Resuming flushes, after the current event has been handled. */
  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    if (!isPaused) setTimeout(() => this.flush());
  }

  /** A replacement supersedes the last queued write. */
  enqueue(method: PendingWrite["method"], createEntry: () => HistoryEntry): void {
    const superseded = method === "replaceState" ? this.#queue.pop() : undefined;
    this.#queue.push({ method: superseded?.method ?? method, createEntry });
    this.#scheduleFlush(WRITE_DELAY_MS);
  }

  flush(): void {
    while (this.#queue.length > 0 && tryWrite(this.#queue[0])) {
      this.#queue.shift();
      this.#retryCount = 0;
    }
    if (this.#queue.length > 0) this.#scheduleFlush(RETRY_DELAY_MS);
  }

  clear(): void {
    this.#queue = [];
  }

  #scheduleFlush(delayMs: number): void {
    clearTimeout(this.#timer);
    if (this.#isPaused) return;
    this.#timer = setTimeout(() => (++this.#retryCount > MAX_RETRIES ? this.clear() : this.flush()), delayMs);
  }
}

/** Above the rate limit, Safari and Firefox throw, and Chrome ignores the call. */
function tryWrite({ method, createEntry }: PendingWrite): boolean {
  const entry = createEntry();
  const url = location.href.split("#")[0] + entry.hash;
  try {
    history[method](entry, "", url);
  } catch {
    return false;
  }
  return location.href === url;
}
