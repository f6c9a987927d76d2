// Coalesces update requests into one callback per animation frame.

/** A hidden tab or frame gets no animation frames, so a timer runs the callback after this long. */
const FALLBACK_TIMEOUT_MS = 150;

export class FrameScheduler {
  readonly #callback: () => void;
  #cancel?: () => void;

  constructor(callback: () => void) {
    this.#callback = callback;
  }

  get isScheduled(): boolean {
    return this.#cancel !== undefined;
  }

  schedule(view: Window): void {
    if (this.#cancel) return;
    const run = () => {
      this.#cancel?.();
      this.#cancel = undefined;
      this.#callback();
    };
    const frame = view.requestAnimationFrame(run);
    const timer = setTimeout(run, FALLBACK_TIMEOUT_MS);
    this.#cancel = () => {
      view.cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }
}
