// The orthographic projection from the lift's three coordinates to pixels.

import type { Rect } from "../../marks/types.js";

export type Vector = [number, number, number];

/** A vertex is two input coordinates from −1 to 1, and then three lifted coordinates. */
export const VERTEX_STRIDE = 5;
/** The radius of a drawn plane, where the data reaches 1. */
const PLANE_RADIUS = 1.1;
const PLANE_CORNER_COUNT = 64;
/** The height of the data when the vertical axis has a scale of its own. */
const FULL_HEIGHT = 2;
/** How far the view extends past the points, as a fraction of their range, to include the mesh. */
const MAX_MESH_OVERHANG = 0.22;

/** Maps lifted coordinates into the upright cylinder of radius 1 about the origin. */
export interface Volume {
  center: Vector;
  scales: Vector;
  /** Each lifted coordinate's range. */
  ranges: number[][];
  height: number;
}

/** Which axes share a scale: all three, the two horizontal ones, or none. */
export type SharedScale = "all" | "horizontal" | "none";

/** The range of one lifted coordinate: all of `points` and `included`, and as much of `mesh` as does not dwarf them. */
export function getAxisRange(points: number[], mesh: number[], axis: number, included: number[] = []): number[] {
  const extend = (vertices: number[], [low, high]: number[]) => {
    for (let i = 2 + axis; i < vertices.length; i += VERTEX_STRIDE) {
      if (vertices[i] < low) low = vertices[i];
      if (vertices[i] > high) high = vertices[i];
    }
    return [low, high];
  };
  const [low, high] = extend(points, [Math.min(...included), Math.max(...included)]);
  if (low > high) return [-1, 1];
  const [meshLow, meshHigh] = extend(mesh, [low, high]);
  const overhang = high > low ? MAX_MESH_OVERHANG * (high - low) : Number.POSITIVE_INFINITY;
  return [Math.max(meshLow, low - overhang), Math.min(meshHigh, high + overhang)];
}

export function fitVolume(
  points: number[],
  mesh: number[],
  sharedScale: SharedScale,
  includedHeights: number[],
): Volume {
  const ranges = [0, 1, 2].map((axis) => getAxisRange(points, mesh, axis, axis === 2 ? includedHeights : []));
  const center = ranges.map(([low, high]) => (low + high) / 2) as Vector;
  const radii = ranges.map(([low, high]) => (high - low) / 2);
  const [radiusX, radiusY] = [0, 1].map(
    (axis) => (sharedScale === "none" ? radii[axis] : Math.max(radii[0], radii[1])) || 1,
  );
  // The points must stay in view at every yaw.
  let reach = 1;
  for (let i = 0; i < points.length; i += VERTEX_STRIDE) {
    reach = Math.max(reach, Math.hypot((points[i + 2] - center[0]) / radiusX, (points[i + 3] - center[1]) / radiusY));
  }
  const scales: Vector = [1 / (radiusX * reach), 1 / (radiusY * reach), FULL_HEIGHT / (2 * radii[2] || 1)];
  if (sharedScale === "all") scales.fill(Math.min(...scales));
  return { center, scales, ranges, height: 2 * radii[2] * scales[2] };
}

export interface Viewpoint {
  /** In degrees. */
  yaw: number;
  elevation: number;
  /** 0 for the input plane, to 1 for the full lift. */
  morph: number;
  /** The lifted height at which the input plane lies. */
  baseHeight: number;
}

export class Camera {
  /** The unit vector from the scene towards the viewer. */
  readonly toViewer: Vector;
  private readonly right: Vector;
  private readonly up: Vector;
  private readonly zoom: number;
  private readonly morph: number;
  private readonly baseLevel: number;

  constructor(
    private readonly frame: Rect,
    readonly volume: Volume,
    { yaw, elevation, morph, baseHeight }: Viewpoint,
  ) {
    const [[sinYaw, cosYaw], [sin, cos]] = [yaw, elevation]
      .map((degrees) => (degrees * Math.PI) / 180)
      .map((radians) => [Math.sin(radians), Math.cos(radians)]);
    this.right = [cosYaw, -sinYaw, 0];
    this.up = [sinYaw * sin, cosYaw * sin, cos];
    this.toViewer = [-sinYaw * cos, -cosYaw * cos, sin];
    this.morph = morph;
    this.baseLevel = this.normalize([0, 0, baseHeight])[2];
    // Independent of `yaw` and `morph`, so that neither changes the picture's size.
    const projectedHeight = 2 * PLANE_RADIUS * Math.abs(sin) + volume.height * cos;
    this.zoom = Math.min(frame.width / (2.12 * PLANE_RADIUS), (0.95 * frame.height) / projectedHeight);
  }

  normalize(lifted: Vector): Vector {
    const { center, scales } = this.volume;
    return lifted.map((value, axis) => (value - center[axis]) * scales[axis]) as Vector;
  }

  /** Three normalized coordinates for each vertex, at `morph` of the way from the input plane to the lift. */
  getPositions(vertices: number[]): number[] {
    const { morph, baseLevel } = this;
    const { center, scales } = this.volume;
    const positions: number[] = [];
    for (let i = 0; i < vertices.length; i += VERTEX_STRIDE) {
      positions.push(
        (1 - morph) * vertices[i] + morph * scales[0] * (vertices[i + 2] - center[0]),
        (1 - morph) * vertices[i + 1] + morph * scales[1] * (vertices[i + 3] - center[1]),
        (1 - morph) * baseLevel + morph * scales[2] * (vertices[i + 4] - center[2]),
      );
    }
    return positions;
  }

  /** From normalized x, y, z, x, y, z, … to pixel x, y, x, y, … */
  project(positions: readonly number[]): number[] {
    const { right, up, zoom, frame } = this;
    const [centerX, centerY] = [frame.x + frame.width / 2, frame.y + frame.height / 2];
    const pixels: number[] = [];
    for (let i = 0; i < positions.length; i += 3) {
      const [x, y, z] = [positions[i], positions[i + 1], positions[i + 2]];
      pixels.push(centerX + zoom * (x * right[0] + y * right[1]), centerY - zoom * (x * up[0] + y * up[1] + z * up[2]));
    }
    return pixels;
  }

  /** The plane normal · lifted = offset, as a disc about its point nearest to the centre. */
  getPlaneDisc(normal: readonly number[], offset: number): { outline: number[]; isPositiveSideNear: boolean } {
    const { center, scales } = this.volume;
    const scaled = normal.map((value, axis) => value / scales[axis]);
    const length = Math.hypot(...scaled);
    const unitNormal = scaled.map((value) => value / length) as Vector;
    const distance = (offset - dot(normal, center)) / length;
    const tangent = cross(unitNormal, Math.abs(unitNormal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]);
    const bitangent = cross(unitNormal, tangent);
    const radius = PLANE_RADIUS / Math.hypot(...tangent);
    const corners = Array.from({ length: PLANE_CORNER_COUNT + 1 }, (_, index) => {
      const angle = (2 * Math.PI * index) / PLANE_CORNER_COUNT;
      const [a, b] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      return unitNormal.map((value, axis) => value * distance + a * tangent[axis] + b * bitangent[axis]);
    });
    return { outline: this.project(corners.flat()), isPositiveSideNear: dot(unitNormal, this.toViewer) >= 0 };
  }
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: readonly number[], b: readonly number[]): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}
