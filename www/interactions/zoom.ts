// Zooms and pans the main plot, by changing the scene's `zoom`.

import { LIMITS } from "../../build/catalog.js";
import type { Figure } from "../state/figure.js";

/** Below this fraction of its centre, a range has too few distinct values to plot. */
const MIN_RELATIVE_RANGE = 1e-9;

/** The `zoom` that shows what the plot shows now. The core extends it along the plot's longer side. */
export function getCurrentZoom(figure: Figure): number[] | undefined {
  const view = figure.views.boundary;
  if (figure.scene.zoom || !view) return figure.scene.zoom;
  const { left, right, bottom, top } = view.bounds;
  const [xStretch, yStretch] = getStretch(figure);
  return [...scaleRange(left, right, 1 / xStretch, 0), ...scaleRange(bottom, top, 1 / yStretch, 0)];
}

/**
 * Multiplies the plot's ranges by `factor`, and moves its centre right and up by the fractions `shift` of the plot.
 * Does nothing if `controls` excludes `zoom`, or if the result would be outside the core's limits.
 */
export function changeZoom(figure: Figure, factor: number, shift = [0, 0], from = getCurrentZoom(figure)): void {
  if (!from || !figure.isKeyEditable("zoom")) return;
  const [left, right, bottom, top] = from;
  const [xStretch, yStretch] = getStretch(figure);
  const { featureCount, classCount } = figure.dataShape;
  // The vertical axis of a 1-D classifier shows f, and fits itself.
  const isVerticalFixed = featureCount === 1 && classCount > 0;
  const xRange = scaleRange(left, right, factor, shift[0] * xStretch);
  const yRange = isVerticalFixed ? [bottom, top] : scaleRange(bottom, top, factor, shift[1] * yStretch);
  if ([xRange, yRange].every(isValidRange)) figure.change({ zoom: [...xRange, ...yRange] }, "zoom");
}

/** How many times the plot's ranges exceed those of `zoom`. */
function getStretch({ views, dataShape }: Figure): number[] {
  const size = views.boundary?.size ?? [1, 1];
  return size.map((side) => (dataShape.featureCount === 1 ? 1 : side / Math.min(...size)));
}

function scaleRange(low: number, high: number, factor: number, shift: number): number[] {
  const centre = (low + high) / 2 + shift * (high - low);
  const radius = ((high - low) / 2) * factor;
  const digitCount = Math.min(Math.ceil(5 + Math.log10(1 + Math.abs(centre) / radius)), 17);
  return [centre - radius, centre + radius].map((edge) => Number(edge.toPrecision(digitCount)));
}

function isValidRange([low, high]: number[]): boolean {
  const magnitude = Math.max(Math.abs(low), Math.abs(high));
  return magnitude <= LIMITS.zoom && high - low > MIN_RELATIVE_RANGE * Math.max(magnitude, 1 / LIMITS.zoom);
}
