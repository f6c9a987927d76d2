// "Watch the trick": a modal player with data of its own, so that the reader's scene is never touched.

import { html, render } from "lit";
import { live } from "lit/directives/live.js";
import { computeTrickSequence } from "../../build/wasm.js";
import { getInput } from "../controls/inputs.js";
import type { Palette } from "../marks/palette.js";
import { toPlainText, toSpans } from "../marks/text.js";
import { getContext, paintPlot, toDevicePixels } from "../plot/paint.js";
import { buildTrickLayers, getTrickCaption } from "./picture.js";
import { DURATION_SECONDS, getStepIndex, STEPS } from "./timeline.js";
import styles from "./trick.css";

/** A longer gap between two frames, as in a hidden tab, does not advance the sequence further. */
const MAX_FRAME_SECONDS = 0.25;
const ICON_PATHS = { Play: "M4 2l10 6-10 6z", Pause: "M3 2h4v12H3zM9 2h4v12H9z", Replay: "M3 2h2v12H3zM14 2v12L5 8z" };

/** The core must have loaded. When the dialog closes, focus returns to the element that had it. */
export function openTrickDialog(palette: Palette): void {
  new TrickPlayer(palette).open();
}

class TrickPlayer {
  private readonly sequence = computeTrickSequence();
  private readonly host = document.createElement("div");
  private readonly dialog = document.createElement("dialog");
  private readonly canvas = document.createElement("canvas");
  private readonly resizeObserver = new ResizeObserver(() => this.update());
  private readonly isMotionReduced = matchMedia("(prefers-reduced-motion: reduce)").matches;
  private seconds = 0;
  private animationFrame?: number;

  constructor(private readonly palette: Palette) {}

  open(): void {
    const { host, dialog, canvas, palette } = this;
    const root = host.attachShadow({ mode: "open" });
    const styleSheet = new CSSStyleSheet();
    styleSheet.replaceSync(styles);
    root.adoptedStyleSheets = [styleSheet];
    root.append(dialog);
    for (const name of ["ink", "muted", "grid", "surface", "paper", "accent", "negative", "positive", "font"] as const)
      dialog.style.setProperty(`--${name}`, palette[name]);
    dialog.ariaLabel = "Watch the trick";
    canvas.role = "img";
    dialog.onclick = (event) => event.target === dialog && dialog.close();
    // The page's shortcuts, such as undo, must not reach the scene behind the dialog.
    dialog.onkeydown = (event) => event.stopPropagation();
    dialog.onclose = () => {
      this.stopAnimation();
      this.resizeObserver.disconnect();
      host.remove();
    };
    document.body.append(host);
    this.goToStep(0);
    dialog.showModal();
    this.resizeObserver.observe(canvas);
  }

  private get isPlaying(): boolean {
    return this.animationFrame !== undefined;
  }

  private play(): void {
    this.stopAnimation();
    let previousTime = performance.now();
    const advance = (time: number) => {
      const elapsedSeconds = Math.min(Math.max(time - previousTime, 0) / 1000, MAX_FRAME_SECONDS);
      previousTime = time;
      this.seconds = Math.min(this.seconds + elapsedSeconds, DURATION_SECONDS);
      this.animationFrame = this.seconds < DURATION_SECONDS ? requestAnimationFrame(advance) : undefined;
      this.update();
    };
    this.animationFrame = requestAnimationFrame(advance);
    this.update();
  }

  private stopAnimation(): void {
    cancelAnimationFrame(this.animationFrame ?? 0);
    this.animationFrame = undefined;
  }

  private pauseAt(seconds: number): void {
    this.stopAnimation();
    this.seconds = seconds;
    this.update();
  }

  private goToStep(index: number): void {
    const { startSeconds, stillSeconds } = STEPS[index % STEPS.length];
    this.pauseAt(this.isMotionReduced ? stillSeconds : startSeconds);
    if (!this.isMotionReduced) this.play();
  }

  private renderMainButton() {
    if (this.isMotionReduced) {
      const nextIndex = getStepIndex(this.seconds) + 1;
      return html`<button class="main" autofocus @click=${() => this.goToStep(nextIndex)}>${nextIndex < STEPS.length ? "Next" : "Replay"}</button>`;
    }
    const name = this.isPlaying ? "Pause" : this.seconds < DURATION_SECONDS ? "Play" : "Replay";
    const onClick = {
      Pause: () => this.pauseAt(this.seconds),
      Play: () => this.play(),
      Replay: () => this.goToStep(0),
    }[name];
    return html`<button class="main" autofocus @click=${onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${ICON_PATHS[name]}></path></svg>${name}</button>`;
  }

  private update(): void {
    const { sequence, seconds, canvas } = this;
    const stepIndex = getStepIndex(seconds);
    const caption = getTrickCaption(sequence, seconds);
    const onScrub = (event: Event) => this.pauseAt(getInput(event).valueAsNumber);
    const renderStep = ({ name }: { name: string }, index: number) =>
      html`<button aria-current=${index === stepIndex ? "step" : "false"} @click=${() => this.goToStep(index)}>${name}</button>`;
    const spans = toSpans(caption).map(({ text, isBold, tone }) =>
      isBold ? html`<b data-tone=${tone ?? ""}>${text}</b>` : text,
    );
    const template = html`<div class="player">
      <p aria-live="polite">${spans}</p>
      <div class="stage">${canvas}</div>
      <div class="transport">
        ${this.renderMainButton()}
        <input type="range" aria-label="Position in the sequence" aria-valuetext="Step ${stepIndex + 1} of ${STEPS.length}: ${STEPS[stepIndex].name}"
          min="0" max=${DURATION_SECONDS} step="0.1" .value=${live(String(seconds))} @input=${onScrub} ?hidden=${this.isMotionReduced}>
        <div class="steps" role="group" aria-label="Steps">${STEPS.map(renderStep)}</div>
      </div>
      <button class="close" aria-label="Close" @click=${() => this.dialog.close()}>×</button>
    </div>`;
    render(template, this.dialog);

    canvas.ariaLabel = toPlainText(caption);
    const size = { width: canvas.clientWidth, height: canvas.clientHeight };
    if (size.width === 0 || size.height === 0) return;
    const palette = { ...this.palette, unit: Math.max(1, Math.min(size.width, size.height) / 520) };
    const context = getContext(toDevicePixels(size, devicePixelRatio), canvas);
    paintPlot(context, buildTrickLayers(sequence, seconds, size, palette), devicePixelRatio, palette.font);
  }
}
