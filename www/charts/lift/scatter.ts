// The lift's flat scatter plots: two kernel principal components, a φ with two entries, the hyperplane seen
// edge-on, and a regression's targets against the direction w.

import type { Space } from "../../../build/wasm.js";
import { buildInnerAxes } from "../../marks/axes.js";
import { getFrame, Scale } from "../../marks/scale.js";
import type { Mark, Size } from "../../marks/types.js";
import type { ChartData } from "../chart.js";
import { getAxisRange, VERTEX_STRIDE } from "./camera.js";
import { buildCurveLabel, listObstacles, samplePolyline } from "./curve-label.js";
import { buildLiftPoints, clipHalfPlane, clipLine, hasRoomForText, type LiftLayers } from "./layers.js";
import { buildBoundaryMark, buildGridMark } from "./mesh-marks.js";
import { getAxisNames } from "./space-text.js";

const PADDING_FRACTION = 0.11;

function getFlatCoordinates(vertices: number[]): number[] {
  return vertices.filter((_, i) => i % VERTEX_STRIDE === 2 || i % VERTEX_STRIDE === 3);
}

export function buildScatterLayers(data: ChartData, space: Space, size: Size): LiftLayers {
  const { palette } = data;
  const { points, mesh, plane, layout } = space;
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const isPlaneLevel = axis === 1 && plane?.normal[0] === 0;
    const [low, high] = getAxisRange(
      points,
      layout === "surface" ? mesh.vertices : [],
      axis,
      isPlaneLevel ? [plane.offset / plane.normal[1]] : [],
    );
    const padding = PADDING_FRACTION * (high - low) || Math.abs(low) || 1;
    return [low - padding, high + padding];
  });
  const bounds = { left, right, bottom, top };
  const scale = new Scale(bounds, getFrame(size));
  const positions = scale.toPixels(getFlatCoordinates(points));
  const meshPixels = scale.toPixels(getFlatCoordinates(mesh.vertices));
  const [xAxis, yAxis] = getAxisNames(data, space).map((name) => ({ name }));

  const background: Mark[] = [buildGridMark(mesh, meshPixels, palette)];
  const labels = buildInnerAxes(scale, palette, xAxis, yAxis);
  if (plane) {
    const endpoints = scale.toPixels(clipLine(plane.normal, plane.offset, bounds));
    for (const side of space.hasBoundary ? [-1, 1] : []) {
      const lines = [scale.toPixels(clipHalfPlane(plane.normal, plane.offset, side, bounds))];
      background.push({ type: "path", lines, fill: getSideColor(data, space, side), opacity: 0.12, layer: "shading" });
    }
    background.push({
      type: "path",
      lines: [endpoints],
      stroke: palette.ink,
      strokeWidth: 2 * palette.unit,
      layer: "boundary",
    });
    const text = { surface: "f = 0", side: "hyperplane" }[layout as string] ?? "the model";
    const label = { text, curve: samplePolyline(endpoints), obstacles: listObstacles(positions) };
    if (hasRoomForText(size, palette.unit))
      labels.push(...buildCurveLabel({ ...label, layer: "boundary" }, size, palette));
  } else if (space.hasBoundary) background.push(buildBoundaryMark(mesh, meshPixels, palette));
  return { background, marks: buildLiftPoints(data, size, positions), labels, transitionKey: layout, positions };
}

/** The colour of the class on this side of the boundary, or a neutral one for "the rest". */
export function getSideColor({ palette }: ChartData, { classes }: Space, side: number): string {
  const classIndex = side > 0 ? classes.positive : classes.negative;
  return classIndex === undefined ? palette.neutral : palette.classColors[classIndex];
}
