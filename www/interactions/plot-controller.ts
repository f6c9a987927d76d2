// Pointer and keyboard input on the main plot: hovering, picking, editing points, panning and zooming.
// The keyboard moves a crosshair, which does whatever the pointer does.

import { findNearestPoint } from "../marks/points.js";
import type { Scale } from "../marks/scale.js";
import type { Mark } from "../marks/types.js";
import type { PlotCanvas, PointerHandler } from "../plot/plot-canvas.js";
import type { Figure } from "../state/figure.js";
import { ARROW_DIRECTIONS } from "./arrow-keys.js";
import { clampToRect, type DragHandler, isInRect, PointEditor } from "./point-editor.js";
import { changeZoom, getCurrentZoom } from "./zoom.js";

const HIT_RADIUS_PX = 12;
const TOUCH_HIT_RADIUS_PX = 22;
const CROSSHAIR_STEP_PX = 8;
const CROSSHAIR_RADIUS_PX = 14;
/** Wheel events closer together than this are one gesture. */
const WHEEL_IDLE_MS = 300;

const KEYBOARD_HELP =
  "Decision plot. Arrow keys move the crosshair, N and P jump between points, and Enter clicks. " +
  "While editing, Delete removes a point, plus and minus zoom, and Shift with an arrow key pans.";

export class PlotController implements PointerHandler {
  /** The panel sets these two after each draw. `positions` is x, y, x, y, … in pixels, for each point. */
  scale?: Scale;
  positions: readonly number[] = [];

  /** The pointer or the crosshair, in pixels, while it is in the plot. */
  position?: number[];
  isKeyboard = false;

  readonly #figure: Figure;
  #pickCount = 0;
  /** The drag that Enter started. */
  #keyboardDrag?: DragHandler;
  #wheelTimer?: ReturnType<typeof setTimeout>;

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  /** Above two features the plot is a projection, in which a position does not determine a point. */
  get isEditing(): boolean {
    const figure = this.#figure;
    const isOffered = figure.visiblePanels.includes("points") || figure.scene.controls !== "all";
    return isOffered && figure.isKeyEditable("points") && figure.dataShape.featureCount <= 2;
  }

  /** Adds the keyboard and wheel listeners. The plot itself reports pointer events. */
  attach(plot: Pick<PlotCanvas, "root" | "getEventPosition">): void {
    const { root } = plot;
    root.tabIndex = 0;
    root.role = "application";
    root.ariaLabel = KEYBOARD_HELP;
    root.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.onKey(event)) event.preventDefault();
    });
    root.addEventListener("blur", () => {
      this.onRelease();
      this.onHover();
    });
    const handleWheel = (event: WheelEvent) => {
      if (this.onWheel(plot.getEventPosition(event), event.deltaY)) event.preventDefault();
    };
    root.addEventListener("wheel", handleWheel, { passive: false });
  }

  getCrosshairMarks(): Mark[] {
    if (!this.isKeyboard || !this.position) return [];
    const [x, y] = this.position;
    const lines = [
      [x - CROSSHAIR_RADIUS_PX, y, x + CROSSHAIR_RADIUS_PX, y],
      [x, y - CROSSHAIR_RADIUS_PX, x, y + CROSSHAIR_RADIUS_PX],
    ];
    return [{ type: "path", lines, stroke: this.#figure.palette.accent, strokeWidth: 2 }];
  }

  onHover(position?: number[], isKeyboard = false): void {
    this.position = position && this.scale && isInRect(position, this.scale.frame) ? position : undefined;
    this.isKeyboard = isKeyboard;
    this.#figure.setHoveredIndices([this.position && findNearestPoint(this.positions, this.position, HIT_RADIUS_PX)]);
    this.#figure.requestUpdate();
  }

  onPress(start: number[], isTouch: boolean): DragHandler | undefined {
    const figure = this.#figure;
    if (!this.isEditing) return undefined;
    figure.endGesture();
    if (figure.pointCount === 0 && figure.visiblePanels.includes("points")) figure.setTool("add");
    return this.#createEditor(isTouch ? TOUCH_HIT_RADIUS_PX : HIT_RADIUS_PX)?.startDrag(start) ?? this.#startPan(start);
  }

  onRelease(): void {
    this.#keyboardDrag = undefined;
    this.#figure.endGesture();
  }

  onClick(position: number[]): void {
    const figure = this.#figure;
    if (this.isEditing) return;
    const index = findNearestPoint(this.positions, position, TOUCH_HIT_RADIUS_PX);
    if (figure.visiblePanels.includes("proof") && figure.isKeyEditable("pick") && index !== undefined) {
      const pick = [...(figure.views.proof?.pick ?? [0, 0])];
      pick[this.#pickCount++ % 2] = index;
      figure.change({ pick });
    } else if ((figure.views.matrix || figure.scene.similar !== undefined) && figure.isKeyEditable("similar")) {
      figure.change({ similar: index === figure.scene.similar ? undefined : index });
    }
  }

  /** Zooms about `position`. Returns false if the wheel should scroll the page. */
  onWheel([x, y]: number[], deltaY: number): boolean {
    const frame = this.scale?.frame;
    if (!frame || !this.#canZoom) return false;
    const factor = 1.003 ** Math.max(-99, Math.min(deltaY, 99));
    const offset = [(x - frame.x) / frame.width - 0.5, 0.5 - (y - frame.y) / frame.height];
    changeZoom(
      this.#figure,
      factor,
      offset.map((fraction) => fraction * (1 - factor)),
    );
    clearTimeout(this.#wheelTimer);
    this.#wheelTimer = setTimeout(() => this.#figure.endGesture(), WHEEL_IDLE_MS);
    return true;
  }

  /** Returns whether the key was handled. */
  onKey({ key, shiftKey }: Pick<KeyboardEvent, "key" | "shiftKey">): boolean {
    const frame = this.scale?.frame;
    if (!frame) return false;
    const position = this.position ?? [frame.x + frame.width / 2, frame.y + frame.height / 2];
    const direction = ARROW_DIRECTIONS[key];
    if (direction && shiftKey && this.#canZoom) changeZoom(this.#figure, 1, [direction[0] / 10, -direction[1] / 10]);
    else if (direction) this.#moveCrosshair(position.map((value, axis) => value + CROSSHAIR_STEP_PX * direction[axis]));
    else if (/^[np]$/i.test(key)) this.#jumpToPoint(/n/i.test(key) ? 1 : -1);
    else if (key === "Enter" || key === " ") this.#pressEnter(position);
    else if (/^[-+=]$/.test(key) && this.#canZoom) changeZoom(this.#figure, key === "-" ? 1.25 : 0.8);
    else if (/^(Delete|Backspace)$/.test(key) && this.isEditing) {
      this.#createEditor(HIT_RADIUS_PX)?.removePoint(this.#figure.hoveredIndices[0]);
      this.onRelease();
    } else return false;
    return true;
  }

  get #canZoom(): boolean {
    return this.isEditing && this.#figure.isKeyEditable("zoom");
  }

  #createEditor(hitRadius: number): PointEditor | undefined {
    return this.scale && new PointEditor(this.#figure, { scale: this.scale, positions: this.positions }, hitRadius);
  }

  #startPan(start: number[]): DragHandler | undefined {
    const frame = this.scale?.frame;
    if (!frame || !this.#canZoom) return undefined;
    const from = getCurrentZoom(this.#figure);
    return ([x, y]) => changeZoom(this.#figure, 1, [(start[0] - x) / frame.width, (y - start[1]) / frame.height], from);
  }

  #moveCrosshair(destination: number[]): void {
    const position = this.scale && clampToRect(destination, this.scale.frame);
    if (position) this.#keyboardDrag?.(position);
    this.onHover(position, true);
  }

  #jumpToPoint(step: 1 | -1): void {
    const count = this.positions.length / 2;
    if (count === 0) return;
    const index = ((this.#figure.hoveredIndices[0] ?? (step > 0 ? -1 : 0)) + step + count) % count;
    this.#moveCrosshair(this.positions.slice(2 * index, 2 * index + 2));
    // Of several points at one position, hovering alone would always find the same one.
    this.#figure.setHoveredIndices([index]);
  }

  /** With the move tool, Enter picks a point up, and Enter again puts it down. */
  #pressEnter(position: number[]): void {
    const drag = this.#keyboardDrag ? undefined : this.onPress(position, false);
    if (drag && this.#figure.tool === "move") this.#keyboardDrag = drag;
    else this.onRelease();
    this.onClick(position);
    this.onHover(position, true);
  }
}
