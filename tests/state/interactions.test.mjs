// The main plot's pointer and keyboard input, on a 400 px plot of [-2, 2]², where 100 px is one unit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createFigure, modules } from "./load-module.mjs";

const BOUNDS = { left: -2, right: 2, bottom: -2, top: 2 };
const CENTRE = [200, 200];
const CLUSTER = {
  points: [
    [0, 0],
    [0.02, 0],
    [0, 0.03],
    [1, 1],
  ],
  labels: [1, 1, -1, -1],
};

function createPlot(scene, tool = "move", paintLabel = 1) {
  const figure = createFigure(scene);
  figure.visiblePanels = ["boundary", "points"];
  figure.results.views = { boundary: { bounds: BOUNDS, size: [400, 400] } };
  figure.setTool(tool, paintLabel);
  const controller = new modules.PlotController(figure);
  controller.scale = new modules.Scale(BOUNDS, { x: 0, y: 0, width: 400, height: 400 });
  controller.positions = controller.scale.toPixels(scene.points.flatMap(([x, y], i) => [x, y ?? scene.targets[i]]));
  const drag = (start, ...moves) => {
    const handleMove = controller.onPress(start, false);
    for (const position of moves) handleMove(position);
    controller.onRelease();
    return figure.explicitScene;
  };
  return { figure, controller, drag };
}

test("erasing with a pixel of movement removes one point, and a stroke removes each that it crosses", () => {
  assert.deepEqual(createPlot(CLUSTER, "erase").drag(CENTRE, [201, 200], [201, 199]).points, CLUSTER.points.slice(1));
  assert.deepEqual(
    createPlot(CLUSTER, "erase").drag(CENTRE, [250, 150], [300, 100]).points,
    CLUSTER.points.slice(1, 3),
  );
});

test("neither painting nor moving puts a point outside the plot", () => {
  const painted = createPlot(CLUSTER, "add").drag([350, 300], [380, 300], [410, 300], [500, 300]);
  assert.deepEqual(painted.points.slice(4), [
    [1.5, -1],
    [1.8, -1],
  ]);
  assert.deepEqual(createPlot(CLUSTER).drag([300, 100], [900, 150]).points[3], [2, 0.5]);
});

test("a drag keeps the offset at which it took the point, and is one undo step", () => {
  const { figure, drag } = createPlot(CLUSTER);
  assert.deepEqual(drag([305, 100], [306, 101]), CLUSTER);
  assert.deepEqual(drag([305, 100], [280, 80], [255, 50]).points[3], [0.5, 1.5]);
  figure.undo();
  assert.deepEqual(figure.explicitScene, CLUSTER);
});

test("painting another label onto a point relabels it", () => {
  const { points, labels } = createPlot(CLUSTER, "add", 1).drag([302, 101]);
  assert.deepEqual({ points, labels }, { points: CLUSTER.points, labels: [1, 1, -1, 1] });
});

test("painting a third class turns the labels into class indices", () => {
  assert.deepEqual(createPlot(CLUSTER, "add", 2).drag([100, 300]).labels, [1, 1, 0, 0, 2]);
});

test("a click on an empty plot adds a point", () => {
  assert.deepEqual(createPlot({ points: [], labels: [] }).drag([100, 300]).points, [[-1, -1]]);
});

test("in 1-D regression, the vertical position is the target", () => {
  const scene = { points: [[0], [1]], targets: [0, 1] };
  const moved = createPlot(scene).drag(CENTRE, [150, 50]);
  assert.deepEqual(
    [moved.points, moved.targets],
    [
      [[-0.5], [1]],
      [1.5, 1],
    ],
  );
  assert.deepEqual(createPlot(scene, "add").drag([50, 300]).targets, [0, 1, -1]);
});

test("the keyboard moves and deletes points", () => {
  const { figure, controller } = createPlot(CLUSTER);
  for (const key of ["p", "Enter", "ArrowRight", "ArrowUp", "Enter"]) controller.onKey({ key });
  assert.deepEqual(figure.explicitScene.points[3], [1.08, 1.08]);
  for (const key of ["n", "Delete", "Delete"]) controller.onKey({ key });
  assert.deepEqual(figure.explicitScene.points, [
    [0.02, 0],
    [0, 0.03],
    [1.08, 1.08],
  ]);
});

test("the wheel zooms about the pointer, and stops at the limits without an error", () => {
  const { figure, controller } = createPlot(CLUSTER);
  controller.onWheel([400, 0], 99);
  const [left, right, bottom, top] = figure.scene.zoom;
  assert.deepEqual([right, top, bottom], [2, 2, left]);
  assert.ok(left < -3);
  for (const deltaY of [99, -99]) {
    for (let i = 0; i < 500; i++) controller.onWheel([300, 100], deltaY);
    assert.deepEqual(figure.errors, []);
  }
});

test("`controls` limits zooming, and data with more than two features cannot be edited", () => {
  const { figure, controller } = createPlot({ ...CLUSTER, controls: ["points"] });
  assert.equal(controller.onWheel(CENTRE, 50), false);
  assert.equal(controller.onKey({ key: "+" }), false);
  assert.equal(controller.onPress([50, 50], false), undefined);
  assert.equal(figure.scene.zoom, undefined);
  assert.equal(createPlot({ points: [[0, 0, 0]], labels: [1] }).controller.onPress(CENTRE, false), undefined);
});
