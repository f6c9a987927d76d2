// The outline of each symbol, scaled to look as heavy as a circle of the same radius.

import type { Shape } from "./types.js";

/** By class index. */
export const CLASS_SHAPES: readonly Shape[] = [
  "circle",
  "triangle",
  "square",
  "diamond",
  "triangleDown",
  "plus",
  "star",
  "cross",
  "pentagon",
  "triangleLeft",
  "triangleRight",
  "hourglass",
];

/** No vertex is farther from the centre than this many radii. */
export const MAX_SHAPE_EXTENT = 1.6;

/** Vertices at equal angles, clockwise from `startDegrees` past the top, whose distances cycle through `radii`. */
function buildPolygon(vertexCount: number, radii: number[], startDegrees = 0): number[] {
  return Array.from({ length: vertexCount }, (_, i) => {
    const angle = 2 * Math.PI * (i / vertexCount + startDegrees / 360);
    const radius = radii[i % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  }).flat();
}

const OUTLINES: Record<Exclude<Shape, "circle">, number[]> = {
  triangle: buildPolygon(3, [1.42]),
  triangleRight: buildPolygon(3, [1.42], 90),
  triangleDown: buildPolygon(3, [1.42], 180),
  triangleLeft: buildPolygon(3, [1.42], 270),
  square: buildPolygon(4, [1.25], 45),
  diamond: buildPolygon(4, [1.45, 1.1]),
  pentagon: buildPolygon(5, [1.17]),
  star: buildPolygon(10, [1.6, 0.72]),
  plus: buildPolygon(12, [1.35, 1.35, 0.6], -15),
  cross: buildPolygon(12, [1.35, 1.35, 0.6], 30),
  hourglass: [-1.1, -1.1, 1.1, -1.1, 0.3, 0, 1.1, 1.1, -1.1, 1.1, -0.3, 0],
};

/** The vertices about (0, 0), as x, y, x, y, … */
export function getShapeOutline(shape: Exclude<Shape, "circle">, radius: number): number[] {
  return OUTLINES[shape].map((coordinate) => coordinate * radius);
}
