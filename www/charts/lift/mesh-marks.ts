// The marks of a lifted mesh, and of a plane that cuts it.

import type { Mesh } from "../../../build/wasm.js";
import type { Palette } from "../../marks/palette.js";
import type { Mark, PathMark } from "../../marks/types.js";
import { type Camera, cross, dot } from "./camera.js";

/** Faces are grouped by shade, so that a mesh is a few paths. */
const SHADE_COUNT = 8;

/** The pixel positions of the vertices with these indices. */
export function selectPixels(pixels: readonly number[], indices: readonly number[]): number[] {
  const selected: number[] = [];
  for (const index of indices) selected.push(pixels[2 * index], pixels[2 * index + 1]);
  return selected;
}

/** Translucent faces, more opaque where they are seen edge-on. `positions` and `pixels` are the vertices'. */
export function buildFaceMarks(
  faces: number[],
  positions: number[],
  pixels: number[],
  camera: Camera,
  fill: string,
): PathMark[] {
  const getEdge = (from: number, to: number) =>
    [0, 1, 2].map((axis) => positions[3 * to + axis] - positions[3 * from + axis]);
  const groups: PathMark[] = [];
  for (let i = 0; i < faces.length; i += 4) {
    const normal = cross(getEdge(faces[i], faces[i + 2]), getEdge(faces[i + 1], faces[i + 3]));
    const cosine = dot(normal, camera.toViewer) / Math.sqrt(dot(normal, normal)) || 0;
    const shade = Math.min(Math.floor((1 - Math.abs(cosine)) * SHADE_COUNT), SHADE_COUNT - 1);
    // Front and back faces have opposite winding, and would cancel in one path.
    const groupIndex = 2 * shade + Number(cosine < 0);
    groups[groupIndex] ??= {
      type: "path",
      lines: [],
      fill,
      opacity: 0.12 + (0.13 * shade) / SHADE_COUNT,
      layer: "shading",
    };
    groups[groupIndex].lines.push(selectPixels(pixels, faces.slice(i, i + 4)));
  }
  return groups.filter(Boolean);
}

export function buildGridMark(mesh: Mesh, pixels: number[], { ink, unit }: Palette): PathMark {
  const isCurve = mesh.faces.every((faces) => faces.length === 0);
  return {
    type: "path",
    lines: mesh.gridLines.map((indices) => selectPixels(pixels, indices)),
    stroke: ink,
    strokeWidth: (isCurve ? 1.5 : 0.6) * unit,
    opacity: isCurve ? 0.4 : 0.18,
  };
}

/** A curve on a surface, or dots on a curve. */
export function buildBoundaryMark({ boundary }: Mesh, pixels: number[], { ink, unit }: Palette): Mark {
  const positions = selectPixels(pixels, boundary);
  if (boundary[0] === boundary[1])
    return { type: "symbol", shape: "circle", positions, radius: 2.5 * unit, fill: ink, layer: "boundary" };
  const lines = Array.from({ length: boundary.length / 2 }, (_, i) => positions.slice(4 * i, 4 * i + 4));
  return { type: "path", lines, stroke: ink, strokeWidth: 2.2 * unit, layer: "boundary" };
}

export function buildPlaneMarks(outline: number[], { ink, paper, unit }: Palette, opacity: number): Mark[] {
  const lines = [outline];
  return [
    { type: "path", lines, fill: paper, opacity: 0.45 * opacity },
    { type: "path", lines, fill: ink, opacity: 0.13 * opacity },
    { type: "path", lines, stroke: ink, strokeWidth: unit, opacity: 0.5 * opacity },
  ];
}
