// One frame of "Watch the trick": its marks and its caption.

import type { TrickSequence } from "../../build/wasm.js";
import { Camera, fitVolume } from "../charts/lift/camera.js";
import { clipHalfPlane, clipLine } from "../charts/lift/layers.js";
import { buildBoundaryMark, buildFaceMarks, buildGridMark, buildPlaneMarks } from "../charts/lift/mesh-marks.js";
import type { Palette } from "../marks/palette.js";
import { buildPointMarks, getClassIndex, getPointRadius } from "../marks/points.js";
import { getFrame } from "../marks/scale.js";
import { buildText } from "../marks/text.js";
import type { Mark, PlotLayers, Size, TextSpan } from "../marks/types.js";
import { formatPercent } from "../text/format.js";
import { getPose, getStepIndex } from "./timeline.js";

const SIDE_ELEVATION_DEGREES = 11;
/** Larger than the stage, in the input plane's coordinates. */
const LINE_BOUNDS = { left: -4, right: 4, bottom: -4, top: 4 };
const MAX_YAW_DEGREES = -40;

function fade(marks: Mark[], opacity: number): Mark[] {
  return opacity > 0 ? marks.map((mark) => ({ ...mark, opacity: opacity * (mark.opacity ?? 1) })) : [];
}

export function buildTrickLayers(sequence: TrickSequence, seconds: number, size: Size, palette: Palette): PlotLayers {
  const { points, labels, mesh, plane, attempts } = sequence;
  const { ink, unit } = palette;
  const pose = getPose(seconds);
  const volume = fitVolume(points, mesh.vertices, "horizontal", []);
  const camera = new Camera(getFrame(size), volume, {
    yaw: MAX_YAW_DEGREES * pose.rotation,
    elevation: 90 - (90 - SIDE_ELEVATION_DEGREES) * pose.tilt,
    morph: pose.morph,
    baseHeight: volume.ranges[2][0],
  });
  const positions = camera.project(camera.getPositions(points));
  const meshPositions = camera.getPositions(mesh.vertices);
  const meshPixels = camera.project(meshPositions);
  const buildFaces = (side: number) => {
    const build = (fill: string) => buildFaceMarks(mesh.faces[side], meshPositions, meshPixels, camera, fill);
    return [
      ...fade(build(palette.neutral), pose.gridOpacity * (1 - pose.cutOpacity)),
      ...fade(build(palette.classColors[side]), pose.cutOpacity),
    ];
  };

  const startOffset = plane.normal[2] * volume.ranges[2][0];
  const disc = camera.getPlaneDisc(plane.normal, startOffset + (plane.offset - startOffset) * pose.planeProgress);
  const nearSide = Number(disc.isPositiveSideNear);
  const radius = getPointRadius(labels.length, size, palette);
  const attempt = attempts[Math.round(pose.lineProgress * (attempts.length - 1))];
  const projectInput = (coordinates: number[]) =>
    camera.project(camera.getPositions(coordinates.flatMap((value, i) => (i % 2 ? [value, 0, 0, 0] : value))));
  const { normal, offset, labelAbove } = attempt.line;
  const halfPlanes = [-1, 1].map((label): Mark => {
    const lines = [projectInput(clipHalfPlane(normal, offset, label * labelAbove, LINE_BOUNDS))];
    return { type: "path", lines, fill: palette.classColors[getClassIndex(label)], opacity: 0.12 };
  });
  const line = projectInput(clipLine(normal, offset, LINE_BOUNDS));
  const marks: Mark[] = [
    ...fade(halfPlanes, pose.lineOpacity),
    ...fade([buildGridMark(mesh, meshPixels, palette)], pose.gridOpacity),
    ...buildFaces(1 - nearSide),
    ...buildPlaneMarks(disc.outline, palette, pose.planeOpacity),
    ...buildFaces(nearSide),
    ...buildPointMarks({ positions, labels, radius }, palette),
    ...fade([{ ...buildBoundaryMark(mesh, meshPixels, palette), strokeWidth: 3 * unit }], pose.cutOpacity),
    ...fade([{ type: "path", lines: [line], stroke: ink, strokeWidth: 3 * unit }], pose.lineOpacity),
  ];
  const buildScore = (accuracy?: number) => {
    const style = { fontSize: 17 * unit, isBold: true, fill: ink, halo: palette.surface, anchor: "start" as const };
    return buildText(`${formatPercent(accuracy)} correct`, 14 * unit, 27 * unit, palette, style);
  };
  const scores = [
    ...fade([buildScore(attempt.accuracy)], pose.lineOpacity),
    ...fade([buildScore(sequence.accuracy)], pose.cutOpacity),
  ];
  return { marks, labels: scores };
}

export function getTrickCaption({ attempts, accuracy }: TrickSequence, seconds: number): TextSpan[] {
  const bold = (text: string) => ({ text, isBold: true });
  const [blue, orange] = ["blue", "orange"].map((text, tone) => ({ text, tone, isBold: true }));
  const lineAccuracy = formatPercent(attempts[attempts.length - 1].accuracy);
  return [
    [
      bold("No straight line works."),
      " The best one found puts only ",
      lineAccuracy,
      " of the ",
      blue,
      " and ",
      orange,
      " points on their own side.",
    ],
    [
      bold("Lift each point"),
      " to the height x₁²\u00a0+\u00a0x₂². The ",
      orange,
      " ring is farther out, so it rises higher.",
    ],
    [
      bold("Now a flat plane separates them."),
      ` A linear classifier finds it, and gets ${formatPercent(accuracy)} correct.`,
    ],
    [bold("Drop the cut back down."), " What was flat up there is a curve in the original plane."],
    [
      bold("The trick: skip the lift."),
      " Training needs only dot products of lifted points, and a kernel gives them directly: K(x,\u00a0y)\u00a0=\u00a0x·y\u00a0+\u00a0‖x‖²‖y‖².",
    ],
  ][getStepIndex(seconds)];
}
