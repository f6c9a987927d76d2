// The reader's line in the 2-D lift: its handle, and dragging it by pointer and keyboard.

import type { Lift } from "../../build/wasm.js";
import { formatLineEquation } from "../charts/lift/features.js";
import type { LiftLayers } from "../charts/lift/layers.js";
import { ARROW_DIRECTIONS } from "../interactions/arrow-keys.js";
import type { Figure } from "../state/figure.js";

const KEYBOARD_STEP_COUNT = 60;

export class LiftLineController {
  readonly handle = document.createElement("div");
  private line: LiftLayers["line"];
  private isPointedAt = false;

  constructor(private readonly figure: Figure) {
    const { handle } = this;
    Object.assign(handle, {
      className: "line-handle",
      tabIndex: 0,
      role: "slider",
      ariaLabel: "The offset of your line",
    });
    handle.onkeydown = (event) => {
      const [direction, lift] = [ARROW_DIRECTIONS[event.key], figure.views.lift];
      if (!direction || !lift) return;
      event.preventDefault();
      const [low, high] = getOffsetRange(lift);
      const step = ((direction[0] - direction[1]) * (high - low)) / KEYBOARD_STEP_COUNT;
      this.setOffset((figure.scene.line ?? lift.line.offset) + step);
    };
    handle.onkeyup = () => figure.endGesture();
    handle.onfocus = handle.onblur = () => this.updateActiveState();
  }

  /** Whether `position` is close enough to the line to pick it up. */
  isHit([x, y]: number[], isTouch = false): boolean {
    if (!this.line) return false;
    const [x0, y0, x1, y1] = this.line.endpoints;
    const distance = Math.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / Math.hypot(x1 - x0, y1 - y0);
    return distance <= (isTouch ? 22 : 12);
  }

  setPointedAt(isPointedAt: boolean): void {
    this.isPointedAt = isPointedAt;
    this.updateActiveState();
  }

  moveTo(position: number[]): void {
    const { lift } = this.figure.views;
    if (!lift || !this.line) return;
    const [u, v] = this.line.scale.toData(position);
    this.setOffset(lift.line.normal[0] * u + lift.line.normal[1] * v);
  }

  /** Moves the handle to the middle of the line that was drawn, or hides it. */
  update(line: LiftLayers["line"]): void {
    const { figure, handle } = this;
    const { lift } = figure.views;
    this.line = lift && figure.isKeyEditable("line") ? line : undefined;
    handle.toggleAttribute("hidden", !this.line);
    if (!lift || !this.line) {
      this.setPointedAt(false);
      return;
    }
    const [x0, y0, x1, y1] = this.line.endpoints;
    handle.style.translate = `${(x0 + x1) / 2}px ${(y0 + y1) / 2}px`;
    const [min, max] = getOffsetRange(lift);
    for (const [name, value] of Object.entries({ min, max, now: lift.line.offset, text: formatLineEquation(lift) })) {
      const attribute = `aria-value${name}`;
      if (handle.getAttribute(attribute) !== String(value)) handle.setAttribute(attribute, String(value));
    }
  }

  private updateActiveState(): void {
    this.figure.setLiftLineActive(this.isPointedAt || this.handle.matches(":focus-visible"));
  }

  private setOffset(offset: number): void {
    const { lift } = this.figure.views;
    if (!lift) return;
    const [low, high] = getOffsetRange(lift);
    const margin = (high - low) / 20;
    // Far from the origin it takes more digits to tell two offsets apart.
    const digits = Math.min(3 + Math.round(Math.log10(1 + Math.abs(low + high) / (high - low))), 17);
    const line = Number(Math.max(low + margin, Math.min(offset, high - margin)).toPrecision(digits));
    this.figure.change({ line }, "line");
  }
}

/** The offsets at which the line crosses the plot. */
function getOffsetRange({ bounds, line }: Lift): number[] {
  const [a, b] = line.normal;
  const offsets = [bounds.left, bounds.right].flatMap((u) => [bounds.bottom, bounds.top].map((v) => a * u + b * v));
  return [Math.min(...offsets), Math.max(...offsets)];
}
