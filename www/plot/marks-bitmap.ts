// A cached bitmap of a plot's data marks. When a few symbols change, only the pixels around them are repainted.

import { MAX_SHAPE_EXTENT } from "../marks/shapes.js";
import type { Mark, Size, SymbolMark } from "../marks/types.js";
import { isDeepEqual } from "../state/equality.js";
import { getContext, paintMarks } from "./paint.js";

/** Each changed symbol costs a scan of all the others, so above this many the whole bitmap is repainted. */
const MAX_CHANGED_SYMBOL_COUNT = 24;

export class MarksBitmap {
  readonly #context: CanvasRenderingContext2D;
  readonly #density: number;
  readonly #font: string;
  #marks?: readonly Mark[];

  constructor(pixelSize: Size, density: number, font: string) {
    this.#context = getContext(pixelSize);
    this.#density = density;
    this.#font = font;
  }

  /** Returns the bitmap of `marks`. */
  update(marks: readonly Mark[]): HTMLCanvasElement {
    const { canvas } = this.#context;
    const changed = this.#marks && findChangedPositions(this.#marks, marks);
    this.#marks = marks;
    if (!changed) this.#repaintRegion(marks, [0, 0, canvas.width, canvas.height]);
    else for (let i = 0; i < changed.length; i += 2) this.#repaintAround(marks, changed[i], changed[i + 1]);
    return canvas;
  }

  #repaintAround(marks: readonly Mark[], x: number, y: number): void {
    const extent = Math.max(...marks.map((mark) => (mark.type === "symbol" ? getExtent(mark) : 0)));
    // Sprites and their positions are rounded to device pixels.
    const radiusPx = Math.ceil(extent * this.#density) + 2;
    const maxDistance = (2 * radiusPx) / this.#density;
    const selectNeighbours = (mark: SymbolMark): SymbolMark => {
      const positions: number[] = [];
      for (let i = 0; i < mark.positions.length; i += 2) {
        const distance = Math.max(Math.abs(mark.positions[i] - x), Math.abs(mark.positions[i + 1] - y));
        if (distance <= maxDistance) positions.push(mark.positions[i], mark.positions[i + 1]);
      }
      return { ...mark, positions };
    };
    const [left, top] = [x, y].map((coordinate) => Math.round(coordinate * this.#density) - radiusPx);
    const neighbours = marks.map((mark) => (mark.type === "symbol" ? selectNeighbours(mark) : mark));
    this.#repaintRegion(neighbours, [left, top, 2 * radiusPx, 2 * radiusPx]);
  }

  /** `region` is x, y, width and height in device pixels. */
  #repaintRegion(marks: readonly Mark[], region: [number, number, number, number]): void {
    const context = this.#context;
    context.save();
    context.beginPath();
    context.rect(...region);
    context.clip();
    context.clearRect(...region);
    paintMarks(context, marks, this.#density, this.#font);
    context.restore();
  }
}

function getExtent({ radius, strokeWidth = 1 }: SymbolMark): number {
  return radius * MAX_SHAPE_EXTENT + strokeWidth;
}

/** The old and new positions of the symbols that changed, or undefined if there are many or anything else changed. */
function findChangedPositions(previous: readonly Mark[], next: readonly Mark[]): number[] | undefined {
  const getStyle = (mark: Mark) => (mark.type === "symbol" ? { ...mark, positions: [], indices: [] } : mark);
  if (!isDeepEqual(previous.map(getStyle), next.map(getStyle))) return undefined;
  const changed = next.flatMap((mark, index) => {
    if (mark.type !== "symbol") return [];
    const [before, after] = [(previous[index] as SymbolMark).positions, mark.positions];
    const sharedLength = Math.min(before.length, after.length);
    const isEqualAt = (i: number, j: number) => before[i] === after[j] && before[i + 1] === after[j + 1];
    let [prefix, suffix] = [0, 0];
    while (prefix < sharedLength && isEqualAt(prefix, prefix)) prefix += 2;
    while (prefix + suffix < sharedLength && isEqualAt(before.length - suffix - 2, after.length - suffix - 2))
      suffix += 2;
    return [before, after].flatMap((positions) => positions.slice(prefix, positions.length - suffix));
  });
  return changed.length <= 2 * MAX_CHANGED_SYMBOL_COUNT ? changed : undefined;
}
