// Moves through the perceptron's run by changing the scene's `step`.

import type { Figure } from "../../state/figure.js";

const PLAY_INTERVAL_MS = 700;
/** With more training points than this, playback skips the visits that change nothing. */
const MAX_POINTS_FOR_EVERY_VISIT = 12;

export class StepPlayer {
  private timer?: ReturnType<typeof setInterval>;

  /** Playback pauses when `isVisible` returns false. */
  constructor(
    private readonly figure: Figure,
    private readonly isVisible: () => boolean,
  ) {}

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  seek(step: number): void {
    // At the end the key is removed, so that later changes show their whole run.
    this.figure.change({ step: step < (this.figure.views.steps?.total ?? 0) ? step : undefined }, "step");
  }

  play(): void {
    if (this.figure.scene.step === undefined) this.seek(0);
    this.timer = setInterval(() => this.advance(), PLAY_INTERVAL_MS);
    this.figure.requestUpdate();
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.figure.endGesture();
  }

  private advance(): void {
    const { views, scene, results } = this.figure;
    if (!views.steps || scene.step === undefined || !this.isVisible()) this.pause();
    else if (!results.isPending) {
      const { step, total, epochLength, next: nextMistake = total } = views.steps;
      this.seek(epochLength > MAX_POINTS_FOR_EVERY_VISIT ? nextMistake : step + 1);
      if (this.figure.scene.step === undefined) this.pause();
    }
  }
}
