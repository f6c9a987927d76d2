// An author's annotations on the main plot: each a label with a leader line, positioned where it hides the least.

import type { Scene } from "../../build/wasm.js";
import type { Palette } from "../marks/palette.js";
import type { Scale } from "../marks/scale.js";
import { buildText, estimateTextWidth, wrapText } from "../marks/text.js";
import type { Mark, Rect, Size } from "../marks/types.js";

const DIRECTION_COUNT = 16;
/** Candidate lengths of a leader line, at `unit` = 1. */
const LEADER_LENGTHS = [20, 40, 70, 110];
/** Larger data sets are sampled when counting the points that a label would cover. */
const MAX_OBSTACLE_COUNT = 400;

/** `positions` holds each data point's pixel position. An annotation whose target is out of view is left out. */
export function buildAnnotationMarks(scene: Scene, scale: Scale, positions: number[], palette: Palette): Mark[] {
  const { frame } = scale;
  const { unit, ink, paper } = palette;
  const [fontSize, lineHeight, padding] = [13 * unit, 16 * unit, 4 * unit];
  const annotations = (scene.annotations ?? [])
    .map(({ text, point, at = [] }) => {
      const target =
        point === undefined ? scale.toPixels([at[0], at[1] ?? 0]) : positions.slice(2 * point, 2 * point + 2);
      return { text, target, radius: (point === undefined ? 2 : 9) * unit, isPoint: point !== undefined };
    })
    .filter(({ target }) => containsPoint(frame, target));
  if (annotations.length === 0) return [];

  const obstacles = samplePositions(positions);
  const occupied = annotations.map(({ target: [x, y] }) => expandRect({ x, y, width: 0, height: 0 }, 10 * unit));
  return annotations.flatMap(({ text, target, radius, isPoint }): Mark[] => {
    const lines = wrapText(text, fontSize, Math.max(0.45 * frame.width, 110 * unit));
    const width = Math.max(0, ...lines.map((line) => estimateTextWidth(line, fontSize))) + 2 * padding;
    const size = { width, height: lines.length * lineHeight + padding };
    const box = findLabelBox(target, size, expandRect(frame, -6 * unit), { obstacles, occupied, unit });
    occupied.push(expandRect(box, padding));

    const start = getNearestPoint(box, target);
    const fraction = radius / Math.max(Math.hypot(start[0] - target[0], start[1] - target[1]), radius);
    const end = target.map((coordinate, axis) => coordinate + (start[axis] - coordinate) * fraction);
    const stroke = { stroke: ink, strokeWidth: 1.2 * unit };
    const style = { fontSize, fill: ink, isBold: true };
    return [
      { type: "path", lines: [[...start, ...end]], ...stroke },
      { type: "symbol", shape: "circle", positions: target, radius, fill: isPoint ? undefined : ink, ...stroke },
      { type: "rect", rects: [box], cornerRadius: padding, fill: paper, opacity: 0.88 },
      ...lines.map((line, row) => buildText(line, box.x + width / 2, box.y + (row + 0.9) * lineHeight, palette, style)),
    ];
  });
}

interface Surroundings {
  obstacles: number[][];
  occupied: Rect[];
  unit: number;
}

/** The cheapest of the boxes around `target`, each moved inside `frame`. */
function findLabelBox(target: number[], size: Size, frame: Rect, { obstacles, occupied, unit }: Surroundings): Rect {
  const candidates = LEADER_LENGTHS.flatMap((length) =>
    Array.from({ length: DIRECTION_COUNT }, (_, index): Rect => {
      // The first direction is up and to the right, which therefore wins a tie.
      const angle = 2 * Math.PI * (index / DIRECTION_COUNT - 1 / 8);
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
      const x = target[0] + dx * length * unit + ((dx - 1) * size.width) / 2;
      const y = target[1] + dy * length * unit + ((dy - 1) * size.height) / 2;
      return {
        x: clamp(x, frame.x, frame.x + frame.width - size.width),
        y: clamp(y, frame.y, frame.y + frame.height - size.height),
        ...size,
      };
    }),
  );
  // The tick labels lie along the left and bottom edges.
  const interior = { ...frame, x: frame.x + 26 * unit, height: frame.height - 20 * unit };
  const computeCost = (box: Rect): number => {
    const [x, y] = getNearestPoint(box, target);
    const padded = expandRect(box, 4 * unit);
    const coveredCount = obstacles.filter((obstacle) => containsPoint(padded, obstacle)).length;
    const overlapCount = occupied.filter((other) => intersectsRect(box, other)).length;
    const coversAxis = !containsPoint(interior, [box.x, box.y + box.height]);
    return (
      1000 * overlapCount +
      coveredCount +
      3 * Number(coversAxis) +
      Math.hypot(x - target[0], y - target[1]) / (80 * unit)
    );
  };
  const costs = candidates.map(computeCost);
  return candidates[costs.indexOf(Math.min(...costs))];
}

function samplePositions(positions: number[]): number[][] {
  const stride = Math.ceil(positions.length / 2 / MAX_OBSTACLE_COUNT) || 1;
  const length = Math.floor(positions.length / 2 / stride);
  return Array.from({ length }, (_, i) => positions.slice(2 * i * stride, 2 * i * stride + 2));
}

const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(value, max));

function getNearestPoint({ x, y, width, height }: Rect, point: number[]): number[] {
  return [clamp(point[0], x, x + width), clamp(point[1], y, y + height)];
}

function containsPoint({ x, y, width, height }: Rect, point: number[]): boolean {
  return point[0] >= x && point[0] <= x + width && point[1] >= y && point[1] <= y + height;
}

function intersectsRect(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function expandRect({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
