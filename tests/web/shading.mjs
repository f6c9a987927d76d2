// Reads the main plot's shading from its canvas, to compare it with the core's predictions.

import assert from "node:assert/strict";
import { core, setScene } from "./browser.mjs";

const SAMPLES_PER_SIDE = 24;
/** `predict` rejects larger coordinates. */
const MAX_COORDINATE = 1e12;
/** A point's mark, its cross and its number all lie within this distance of it. */
const MARK_RADIUS_PX = 32;
/** The strip at the bottom in which notes such as "not converged" are written. */
const NOTES_HEIGHT_PX = 80;
/** The light theme's first three classes. */
const CLASS_COLORS = [
  [0x20, 0x68, 0xd0],
  [0xe8, 0x73, 0x00],
  [0x00, 0x90, 0x6e],
];

/** A `zoom` that shows `points`, with a margin. */
export function fitZoom(points) {
  return [0, 1].flatMap((axis) => {
    const values = points.length > 0 ? points.map((point) => point[axis] ?? 0) : [0];
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const margin = Math.max(0.2 * (max - min) || 1, 1e-9 * Math.abs(max));
    return [min - margin, max + margin];
  });
}

/**
 * Shows `scene` without its lines, and asserts that each sampled pixel has the colour of the class that `predict`
 * gives there. Returns the fraction of those pixels that are shaded at all.
 */
export async function assertShadingMatchesPredictions(page, scene, message) {
  const model = core.fit(scene);
  const zoom = fitZoom(model.points);
  await setScene(page, { ...scene, zoom, panels: ["boundary"], hide: ["axes", "boundary", "support", "margins"] });
  const { width, height, samples } = await page.locator("[part=boundary]").evaluate((canvas, count) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const samples = Array.from({ length: count ** 2 }, (_, k) => {
      const [column, row] = [((k % count) + 0.5) * width, (Math.floor(k / count) + 0.5) * height].map((v) =>
        Math.floor(v / count),
      );
      return { column, row, pixel: [...data.subarray(4 * (row * width + column), 4 * (row * width + column) + 4)] };
    });
    return { width, height, samples };
  }, SAMPLES_PER_SIDE);

  const featureCount = model.points[0]?.length ?? 2;
  const side = featureCount === 1 ? width : Math.min(width, height);
  const [left, right, bottom, top] = zoom;
  const [xStep, yStep] = [(right - left) / side, (top - bottom) / side];
  const toPoint = (column, row) =>
    [
      (left + right) / 2 + (column + 0.5 - width / 2) * xStep,
      (bottom + top) / 2 - (row + 0.5 - height / 2) * yStep,
    ].slice(0, featureCount);
  const isCovered = ({ column, row }) => {
    const [x, y] = toPoint(column, row);
    const getDistance = (point) =>
      Math.hypot((point[0] - x) / xStep, y === undefined ? row - height / 2 : (point[1] - y) / yStep);
    return row > height - NOTES_HEIGHT_PX || model.points.some((point) => getDistance(point) < MARK_RADIUS_PX);
  };
  const isPredictable = ({ column, row }) =>
    [...toPoint(column - 1, row - 1), ...toPoint(column + 1, row + 1)].every(
      (value) => Math.abs(value) <= MAX_COORDINATE,
    );
  const uncovered = samples.filter((sample) => !isCovered(sample) && isPredictable(sample));
  assert.ok(uncovered.length > 30, message);

  const shaded = uncovered.filter(({ pixel }) => pixel[3] > 0);
  for (const { column, row, pixel } of shaded) {
    const distances = CLASS_COLORS.map((color) => Math.hypot(...color.map((channel, i) => channel - pixel[i])));
    const actual = distances.indexOf(Math.min(...distances));
    // Within a pixel of the boundary either side is right.
    const neighbors = [
      [0, 0],
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].map(([i, j]) => toPoint(column + i, row + j));
    const predictions = Array.from(core.predict(model, neighbors));
    // A tie is within the rounding error's bound, where the plot may still show the sign of the plain sum.
    const expected = predictions.flatMap((label) => (label === 0 && !model.models ? [0, 1] : Math.max(label, 0)));
    assert.ok(
      expected.includes(actual),
      `pixel (${column}, ${row}) is ${pixel}, expected class ${expected[0]}: ${message}`,
    );
  }
  return shaded.length / uncovered.length;
}
