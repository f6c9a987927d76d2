// The values that a <kt-value> steps through when it is dragged or given arrow keys.

import { tickStep } from "d3-array";
import { KEYS } from "../../build/catalog.js";
import type { Scene } from "../../build/wasm.js";
import { parseNumber } from "./quantities.js";

/** The approximate number of steps from `min` to `max`. */
const STEP_COUNT = 50;

export class ValueRange {
  readonly min: number;
  readonly max: number;
  private readonly isLogarithmic: boolean;
  private readonly isInteger: boolean;

  /** The bounds default to those of the key's slider. Throws if they are invalid for `key`. */
  constructor(key: keyof Scene, minText?: string | null, maxText?: string | null) {
    const { slider } = KEYS[key];
    const [lowest, highest] = slider?.range ?? [0, 2 ** 32 - 1];
    this.isInteger = slider?.whole ?? true;
    const parseBound = (name: string, text: string | null | undefined, fallback: number): number => {
      if (text == null) return fallback;
      const bound = parseNumber(text);
      if (bound >= lowest && bound <= highest && (!this.isInteger || Number.isInteger(bound))) return bound;
      const type = this.isInteger ? "an integer" : "a number";
      throw new Error(`${name} is “${text}”, but ${key} must be ${type} from ${lowest} to ${highest}.`);
    };
    this.min = parseBound("min", minText, slider?.min ?? lowest);
    this.max = parseBound("max", maxText, slider?.max ?? Math.min(highest, this.min + 2 * STEP_COUNT));
    if (this.min >= this.max) throw new Error(`min = ${this.min} must be less than max = ${this.max}.`);
    this.isLogarithmic = Boolean(slider?.log) && this.max >= 10 * this.min;
  }

  /** The distance that the pointer travels for one step, in CSS pixels. */
  get pixelsPerStep(): number {
    return this.isInteger && this.max - this.min <= 20 ? 16 : 6;
  }

  /** The round value `stepCount` steps from `value`, within the bounds. */
  offset(value: number, stepCount: number): number {
    let result = value;
    for (let i = 0; i < Math.abs(stepCount); i++) result = this.clamp(this.getNeighbor(result, Math.sign(stepCount)));
    return result;
  }

  private getNeighbor(value: number, direction: number): number {
    // On a logarithmic range the step grows with the value, and is a multiple of its second significant digit.
    const logarithmicStep = () => {
      const probe = value * (1 + direction * 1e-9);
      const growth = Math.max((this.max / this.min) ** (1 / STEP_COUNT) - 1, 0.05);
      return tickStep(0, probe * Math.min(growth, 0.25), 1);
    };
    const realStep = this.isLogarithmic ? logarithmicStep() : tickStep(this.min, this.max, STEP_COUNT);
    const step = this.isInteger ? Math.max(Math.round(realStep), 1) : realStep;
    const index = direction > 0 ? Math.floor(value / step + 1e-9) + 1 : Math.ceil(value / step - 1e-9) - 1;
    return Number((index * step).toPrecision(12));
  }

  private clamp(value: number): number {
    return Math.max(this.min, Math.min(value, this.max));
  }
}
