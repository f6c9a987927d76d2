// The linear transform between a plot's data and its pixels.

import type { Bounds } from "../../build/wasm.js";
import type { Rect, Size } from "./types.js";

export class Scale {
  constructor(
    readonly bounds: Bounds,
    readonly frame: Rect,
  ) {}

  toPixelX(value: number): number {
    return this.frame.x + ((value - this.bounds.left) / (this.bounds.right - this.bounds.left)) * this.frame.width;
  }

  toPixelY(value: number): number {
    return this.frame.y + ((this.bounds.top - value) / (this.bounds.top - this.bounds.bottom)) * this.frame.height;
  }

  /** Maps x, y, x, y, … */
  toPixels(coordinates: ArrayLike<number>): number[] {
    const pixels: number[] = [];
    for (let i = 0; i + 1 < coordinates.length; i += 2) {
      pixels.push(this.toPixelX(coordinates[i]), this.toPixelY(coordinates[i + 1]));
    }
    return pixels;
  }

  toPixelLines(lines: readonly ArrayLike<number>[]): number[][] {
    return lines.map((line) => this.toPixels(line));
  }

  toData([x, y]: readonly number[]): [number, number] {
    const { left, right, top, bottom } = this.bounds;
    return [
      left + ((x - this.frame.x) / this.frame.width) * (right - left),
      top - ((y - this.frame.y) / this.frame.height) * (top - bottom),
    ];
  }

  /** As `toData`, with no more digits than a pixel resolves. */
  toRoundedData([x, y]: readonly number[]): number[] {
    const neighbor = this.toData([x + 1, y - 1]);
    return this.toData([x, y]).map((value, axis) => {
      const decimalCount = Math.ceil(-Math.log10(neighbor[axis] - value) - 0.5);
      return Number(value.toFixed(Math.max(0, Math.min(decimalCount, 100)))) || 0;
    });
  }

  /** The bar from 0 to `value` over [index, index + 1], with a gap on each side if it is wide enough for one. */
  getBarRect(index: number, value: number): Rect {
    const x = this.toPixelX(index);
    const width = this.toPixelX(index + 1) - x;
    const gap = width > 4 ? 0.12 * width : 0;
    const [base, end] = [this.toPixelY(0), this.toPixelY(value)];
    return { x: x + gap, y: Math.min(base, end), width: width - 2 * gap, height: Math.abs(base - end) };
  }
}

export type Margins = Partial<Record<"left" | "right" | "top" | "bottom", number>>;

/** The rectangle of a plot of `size` inside `margins`, each multiplied by `unit`. */
export function getFrame({ width, height }: Size, margins: Margins = {}, unit = 1): Rect {
  const { left = 0, right = 0, top = 0, bottom = 0 } = margins;
  const [x, y] = [Math.round(left * unit), Math.round(top * unit)];
  return { x, y, width: width - x - Math.round(right * unit), height: height - y - Math.round(bottom * unit) };
}

/** The closed polyline around a rectangle. */
export function getOutline({ x, y, width, height }: Rect): number[] {
  return [x, y, x + width, y, x + width, y + height, x, y + height, x, y];
}
