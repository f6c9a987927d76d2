// The lift in three dimensions: the model's feature space, kernel PCA, f as a surface, or the reader's φ.

import { ticks } from "d3-array";
import type { Space } from "../../../build/wasm.js";
import type { Palette } from "../../marks/palette.js";
import { getFrame } from "../../marks/scale.js";
import { buildText, estimateTextWidth } from "../../marks/text.js";
import type { Mark, Size } from "../../marks/types.js";
import { formatNumber } from "../../text/format.js";
import type { ChartData } from "../chart.js";
import { Camera, dot, fitVolume, type SharedScale, VERTEX_STRIDE, type Vector } from "./camera.js";
import { buildLiftPoints, hasRoomForText, type LiftLayers } from "./layers.js";
import { buildBoundaryMark, buildFaceMarks, buildGridMark, buildPlaneMarks } from "./mesh-marks.js";
import { getSideColor } from "./scatter.js";
import { getAxisNames } from "./space-text.js";

/** A plane is seen this many times flatter than `pitch` says, so that the classes do not overlap on screen. */
const PLANE_FLATTENING: Partial<Record<Space["layout"], number>> = { hyperplane: 2.6, surface: 1.9, phi: 1.4 };

const SHARED_SCALES: Partial<Record<Space["layout"], SharedScale>> = { components: "all", phi: "none" };

/** Maps 0° and ±90° to themselves, so that every elevation can be reached. */
function getElevation(pitch: number, flattening: number): number {
  const radians = (pitch * Math.PI) / 180;
  return (Math.atan2(Math.sin(radians), flattening * Math.cos(radians)) * 180) / Math.PI;
}

export function buildSpaceLayers(data: ChartData, space: Space, size: Size): LiftLayers {
  const { palette, scene } = data;
  const { points, mesh, plane, layout } = space;
  const { morph } = scene;
  const isPlaneLevel = plane !== undefined && layout !== "phi";
  const volume = fitVolume(points, mesh.vertices, SHARED_SCALES[layout] ?? "horizontal", isPlaneLevel ? [0] : []);
  const flattening = plane ? 1 + ((PLANE_FLATTENING[layout] ?? 1) - 1) * morph : 1;
  const camera = new Camera(getFrame(size), volume, {
    yaw: scene.camera[0],
    elevation: getElevation(scene.camera[1], flattening),
    morph,
    baseHeight: isPlaneLevel ? 0 : layout === "components" ? volume.center[2] : volume.ranges[2][0],
  });
  const positions = camera.project(camera.getPositions(points));
  const meshPositions = camera.getPositions(mesh.vertices);
  const meshPixels = camera.project(meshPositions);

  const disc = plane && camera.getPlaneDisc(plane.normal, plane.offset);
  const nearSide = disc?.isPositiveSideNear === false ? 0 : 1;
  const isNear = (index: number) => {
    const lifted = points.slice(VERTEX_STRIDE * index + 2, VERTEX_STRIDE * (index + 1));
    return !plane || Number(dot(plane.normal, lifted) > plane.offset) === nearSide;
  };
  const buildFaces = (side: number) =>
    buildFaceMarks(mesh.faces[side], meshPositions, meshPixels, camera, getSideColor(data, space, side));

  // Layers of one translucent colour look the same in any order, so only the two sides need sorting.
  const marks: Mark[] = [
    buildGridMark(mesh, meshPixels, palette),
    ...buildFaces(1 - nearSide),
    ...(disc ? buildPlaneMarks(disc.outline, palette, morph) : []),
    ...buildFaces(nearSide),
    ...buildLiftPoints(data, size, positions, (index) => !isNear(index)),
    ...(space.hasBoundary ? [buildBoundaryMark(mesh, meshPixels, palette)] : []),
    ...buildLiftPoints(data, size, positions, isNear),
  ];
  const labels: Mark[] = [];
  if (hasRoomForText(size, palette.unit) && morph > 0) {
    const names = getAxisNames(data, space);
    const hasHeightAxis = layout === "hyperplane" || layout === "surface";
    labels.push(
      ...(hasHeightAxis ? buildHeightAxis(camera, names[2], palette) : buildAxisTriad(camera, names, palette, size)),
    );
    if (disc) labels.push(buildPlaneLabel(disc.outline, layout === "surface" ? "f = 0" : "hyperplane", palette, size));
  }
  return {
    marks,
    labels: labels.map((label) => ({ ...label, opacity: morph * (label.opacity ?? 1) })),
    transitionKey: layout,
    positions,
  };
}

/** Ticks along the left edge. They give heights on the vertical line through the centre. */
function buildHeightAxis(camera: Camera, name: string, palette: Palette): Mark[] {
  const { unit } = palette;
  const { center, ranges } = camera.volume;
  const marks = [
    buildText(name, 7 * unit, 17 * unit, palette, {
      fontSize: 13 * unit,
      fill: palette.ink,
      opacity: 0.85,
      anchor: "start",
    }),
  ];
  // Seen from above, the ticks would collide.
  const values = Math.abs(camera.toViewer[2]) < 0.7 ? ticks(ranges[2][0], ranges[2][1], 4) : [];
  for (const value of values) {
    const y = camera.project(camera.normalize([center[0], center[1], value]))[1];
    if (y > 36 * unit)
      marks.push(
        buildText(formatNumber(value, 4), 7 * unit, y + 4 * unit, palette, { anchor: "start", halo: palette.surface }),
      );
  }
  return marks.map((mark) => ({ ...mark, layer: "axes" }));
}

/** Three named axes, through the origin or the point of the volume nearest to it. */
function buildAxisTriad(camera: Camera, names: string[], palette: Palette, { width, height }: Size): Mark[] {
  const { unit, ink } = palette;
  const { ranges } = camera.volume;
  const origin = ranges.map(([low, high]) => Math.min(Math.max(0, low), high)) as Vector;
  return names.flatMap((name, axis): Mark[] => {
    const ends = ranges[axis].flatMap((end) =>
      camera.normalize(origin.map((value, k) => (k === axis ? end : value)) as Vector),
    );
    const line = camera.project(ends);
    const x = Math.min(Math.max(line[2], 7 * unit), width - 7 * unit);
    const y = Math.min(Math.max(line[3] + (axis === 2 ? -5 : 15) * unit, 17 * unit), height - 7 * unit);
    const anchor = x > 0.8 * width ? "end" : x < 0.2 * width ? "start" : "middle";
    return [
      { type: "path", lines: [line], stroke: ink, strokeWidth: unit, opacity: 0.45, layer: "axes" },
      buildText(name, x, y, palette, { fontSize: 13 * unit, fill: ink, halo: palette.surface, anchor, layer: "axes" }),
    ];
  });
}

/** Just above the plane's right end. */
function buildPlaneLabel(outline: number[], text: string, palette: Palette, { width }: Size): Mark {
  const { unit } = palette;
  const right = Math.min(Math.max(...outline.filter((_, i) => i % 2 === 0)), width - 7 * unit);
  const left = right - 0.7 * estimateTextWidth(text, 13 * unit);
  const top = Math.min(...outline.filter((_, i) => i % 2 === 1 && outline[i - 1] > left));
  const style = { fontSize: 13 * unit, isBold: true, fill: palette.ink, halo: palette.surface, anchor: "end" as const };
  return buildText(text, right, top - 2 * unit, palette, style);
}
