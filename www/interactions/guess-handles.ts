// The two handles with which the reader moves the line in `guess`.

import type { Scale } from "../marks/scale.js";
import type { PlotCanvas } from "../plot/plot-canvas.js";
import type { Figure } from "../state/figure.js";

const ARROW_OFFSETS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** The fraction of the plot that one arrow key moves a handle by. */
const KEY_STEP = 1 / 40;
/** A handle stays this far inside the plot, so that it can be grabbed again. */
const EDGE_MARGIN_PX = 10;

export class GuessHandles {
  private readonly handles: HTMLElement[];
  private scale?: Scale;

  constructor(
    private readonly figure: Figure,
    private readonly plot: PlotCanvas,
  ) {
    this.handles = [0, 1].map((index) => this.createHandle(index));
  }

  /** Positions the handles, or removes them if the scene has no line that the reader may move. */
  update(scale: Scale | undefined): void {
    const { guess } = this.figure.scene;
    this.scale = scale;
    for (const [index, handle] of this.handles.entries()) {
      if (!guess || !scale || !this.figure.isKeyEditable("guess")) handle.remove();
      else {
        const [x, y] = scale.toPixels(guess.slice(2 * index));
        handle.style.translate = `${x}px ${y}px`;
        if (!handle.parentNode) this.plot.root.append(handle);
      }
    }
  }

  private createHandle(index: number): HTMLElement {
    const handle = Object.assign(document.createElement("button"), { className: "guess-handle" });
    handle.ariaLabel = `Handle ${index + 1} of your line. The arrow keys move it.`;
    // The plot's own handlers would move or add a point.
    for (const type of ["pointerdown", "click"]) handle.addEventListener(type, (event) => event.stopPropagation());
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => {
      event.stopPropagation();
      if (handle.hasPointerCapture(event.pointerId)) this.moveHandle(index, this.plot.getEventPosition(event));
    };
    handle.onkeydown = (event) => {
      const [offset, { guess }] = [ARROW_OFFSETS[event.key], this.figure.scene];
      if (!offset || !guess || !this.scale) return;
      event.preventDefault();
      event.stopPropagation();
      const position = this.scale.toPixels(guess.slice(2 * index, 2 * index + 2));
      this.moveHandle(
        index,
        position.map((pixel, axis) => pixel + offset[axis] * KEY_STEP * this.plot.size.width),
      );
    };
    handle.onlostpointercapture = handle.onkeyup = () => this.figure.endGesture();
    return handle;
  }

  private moveHandle(index: number, position: number[]): void {
    const { guess } = this.figure.scene;
    if (!guess || !this.scale) return;
    const limits = [this.plot.size.width, this.plot.size.height];
    const clamped = position.map((pixel, axis) =>
      Math.max(EDGE_MARGIN_PX, Math.min(pixel, limits[axis] - EDGE_MARGIN_PX)),
    );
    const point = this.scale.toData(clamped).map((coordinate) => Number(coordinate.toPrecision(6)));
    this.figure.change({ guess: guess.toSpliced(2 * index, 2, ...point) }, "guess");
  }
}
