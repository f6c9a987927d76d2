// What each tool does to the points, from the press that starts a drag to its last move. Positions are in pixels.

import type { SceneHandle } from "../../build/wasm.js";
import { findNearestPoint } from "../marks/points.js";
import type { Scale } from "../marks/scale.js";
import type { Rect } from "../marks/types.js";
import type { Figure } from "../state/figure.js";
import { getCurrentZoom } from "./zoom.js";

/** The distance between the points that one drag paints. */
const PAINT_SPACING_PX = 20;
/** The distance that the pointer must move before it erases again. */
const ERASE_SPACING_PX = 8;
/** A press that moves less than this is a click, and leaves its point where it is. */
const DRAG_THRESHOLD_PX = 3;
/** Painting this close to a point of another class relabels that point. */
const OVERLAP_RADIUS_PX = 6;

export type DragHandler = (position: number[]) => void;

/** The plot as it was last drawn. */
export interface PlotGeometry {
  scale: Scale;
  /** x, y, x, y, … for each point. */
  positions: readonly number[];
}

/** One drag. All its edits are one undo step. */
export class PointEditor {
  readonly #figure: Figure;
  readonly #scale: Scale;
  readonly #hitRadius: number;
  /** Kept in step with the scene, which is ahead of the picture during a drag. */
  readonly #positions: number[];

  constructor(figure: Figure, { scale, positions }: PlotGeometry, hitRadius: number) {
    this.#figure = figure;
    this.#scale = scale;
    this.#hitRadius = hitRadius;
    // While the picture shows another number of points than the scene has, its indices are stale.
    this.#positions = positions.length === 2 * figure.pointCount ? [...positions] : [];
  }

  /** Applies the figure's tool at `start`. Returns undefined if there is no point to move there. */
  startDrag(start: number[]): DragHandler | undefined {
    switch (this.#figure.tool) {
      case "move":
        return this.#startMove(start);
      case "add":
        if (this.#relabelOverlapped(start)) return () => {};
        return this.#startStroke(start, PAINT_SPACING_PX, (position) => this.#addPoint(position));
      case "erase":
        return this.#startStroke(start, ERASE_SPACING_PX, (position) => this.removePoint(this.#findPoint(position)));
      case "relabel":
        return this.#startRelabel(start);
    }
  }

  removePoint(index: number | undefined): boolean {
    if (index === undefined || 2 * index >= this.#positions.length) return false;
    this.#positions.splice(2 * index, 2);
    return this.#commit((handle) => handle.edit("remove", [index]));
  }

  /** In 1-D regression, the vertical axis is the target. */
  get #isTargetVertical(): boolean {
    const { featureCount, classCount } = this.#figure.dataShape;
    return featureCount === 1 && classCount === 0;
  }

  #startMove(start: number[]): DragHandler | undefined {
    const index = this.#findPoint(start);
    if (index === undefined) return undefined;
    const offset = start.map((value, axis) => this.#positions[2 * index + axis] - value);
    let isDragging = false;
    return (position) => {
      isDragging ||= getDistance(position, start) >= DRAG_THRESHOLD_PX;
      if (!isDragging) return;
      const destination = position.map((value, axis) => value + offset[axis]);
      const [x, y] = this.#scale.toRoundedData(clampToRect(destination, this.#scale.frame));
      this.#commit((handle) => {
        handle.edit("move", [index, x, y]);
        if (this.#isTargetVertical) handle.edit("relabel", [index, y]);
      });
    };
  }

  #startRelabel(start: number[]): DragHandler {
    const relabelled = new Set<number>();
    return this.#startStroke(start, ERASE_SPACING_PX, (position) => {
      const index = this.#findPoint(position);
      if (index === undefined || relabelled.has(index) || this.#figure.dataShape.classCount === 0) return false;
      relabelled.add(index);
      return this.#commit((handle) => handle.edit("relabel", [index]));
    });
  }

  /** Calls `apply` at each position in the plot that is at least `spacing` from its last success. */
  #startStroke(start: number[], spacing: number, apply: (position: number[]) => boolean): DragHandler {
    let lastApplied: number[] | undefined;
    const handleMove: DragHandler = (position) => {
      if (!isInRect(position, this.#scale.frame) || (lastApplied && getDistance(position, lastApplied) < spacing))
        return;
      if (apply(position)) lastApplied = position;
    };
    handleMove(start);
    return handleMove;
  }

  #addPoint(position: number[]): boolean {
    const [x, y] = this.#scale.toRoundedData(position);
    return this.#commit((handle) => handle.edit("add", [x, y, this.#isTargetVertical ? y : this.#figure.paintLabel]));
  }

  #relabelOverlapped(position: number[]): boolean {
    const { scene, results, paintLabel, dataShape } = this.#figure;
    const index = findNearestPoint(this.#positions, position, OVERLAP_RADIUS_PX);
    if (index === undefined || dataShape.classCount === 0) return false;
    const label = (scene.labels ?? results.plotted.model?.labels)?.[index] ?? paintLabel;
    // −1 and 0 both mean the first class.
    if (Math.max(label, 0) === Math.max(paintLabel, 0)) return false;
    return this.#commit((handle) => handle.edit("relabel", [index, paintLabel]));
  }

  #findPoint(position: number[]): number | undefined {
    return findNearestPoint(this.#positions, position, this.#hitRadius);
  }

  #commit(edit: (handle: SceneHandle) => void): boolean {
    // Without a fixed zoom, the plot would refit its ranges under the pointer.
    const zoom = getCurrentZoom(this.#figure);
    return this.#figure.editScene((handle) => {
      edit(handle);
      handle.change({ zoom });
    }, "edit");
  }
}

export function clampToRect([x, y]: number[], rect: Rect): number[] {
  return [Math.max(rect.x, Math.min(x, rect.x + rect.width)), Math.max(rect.y, Math.min(y, rect.y + rect.height))];
}

export function isInRect(position: number[], rect: Rect): boolean {
  return getDistance(clampToRect(position, rect), position) === 0;
}

function getDistance(a: number[], b: number[]): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
