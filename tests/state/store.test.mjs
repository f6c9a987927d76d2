// The figure's state, without a DOM: changes, undo, drafts, previews, lessons and snapshots.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createFigure, modules } from "./load-module.mjs";

const OWN = {
  points: [
    [0, 1],
    [2, 3],
    [4, 5],
  ],
  labels: [1, -1, 1],
};
const LESSON_STEP = { preset: "xor", shuffle: 3, controls: ["gamma"], lesson: 1, page: 1 };

test("a rejected action changes nothing but the error, even if its first edit was valid", () => {
  const events = [];
  const figure = createFigure(OWN, events);
  const before = figure.store.createSnapshot();
  const actions = {
    gamma: () => figure.change({ kernel: "polynomial", gamma: -1 }),
    kernel: () => figure.replaceScene({ kernel: "cubic" }),
    points: () =>
      figure.editScene((handle) => {
        handle.edit("remove", [0]);
        handle.edit("remove", [2]);
      }),
  };
  for (const [key, action] of Object.entries(actions)) {
    assert.equal(action(), false);
    assert.deepEqual(
      figure.errors.map((error) => error.key),
      [key],
    );
    assert.deepEqual(figure.store.createSnapshot(), before);
  }
  assert.deepEqual([events, figure.canUndo], [[], false]);
  assert.ok(figure.change({ gamma: 2 }));
  assert.deepEqual([figure.explicitScene, figure.errors, events], [{ ...OWN, gamma: 2 }, [], ["reader"]]);
});

test("a gesture is one undo step, and a change to the same value is none", () => {
  const figure = createFigure();
  for (const gamma of [1, 2, 3]) figure.change({ gamma }, "gamma");
  figure.endGesture();
  figure.change({ gamma: 3 });
  figure.change({ gamma: 4 }, "gamma");
  const gammas = ["undo", "undo", "undo", "redo", "redo"].map((action) => {
    figure[action]();
    return figure.explicitScene.gamma;
  });
  assert.deepEqual(gammas, [3, undefined, undefined, 3, 4]);
});

test("the undo limit never evicts the reader's own points", () => {
  const figure = createFigure(OWN);
  figure.change({ preset: "moons" });
  for (let seed = 1; seed < 2 * modules.MAX_UNDO_STEPS; seed++) figure.change({ seed });
  let undoCount = 0;
  for (; figure.canUndo; undoCount++) figure.undo();
  assert.deepEqual([undoCount, figure.explicitScene], [modules.MAX_UNDO_STEPS, OWN]);
});

test("unchanged points keep their identity, so that undo steps share them", () => {
  const figure = createFigure(OWN);
  const { points } = figure.explicitScene;
  const { packedPoints } = figure.displayed;
  figure.change({ gamma: 2 });
  assert.equal(figure.explicitScene.points, points);
  assert.equal(figure.displayed.packedPoints, packedPoints);
  figure.editScene((handle) => handle.edit("remove", [1]));
  assert.deepEqual(
    figure.explicitScene.points.map((row) => points.indexOf(row)),
    [0, 2],
  );
  figure.change({ points: [], labels: [] });
  assert.deepEqual(figure.explicitScene, { points: [], labels: [], gamma: 2 });
});

test("rejected text is a draft that survives other changes until it is fixed or discarded", () => {
  const figure = createFigure({ kernel: "formula", formula: "x.y" });
  assert.equal(figure.setDraft("formula", "x.y +"), false);
  figure.change({ preset: "xor" });
  figure.change({ kernel: "rbf" });
  assert.deepEqual(figure.errors, []);
  figure.change({ kernel: "formula", formula: "x.y" });
  assert.deepEqual([figure.getDraft("formula"), figure.scene.formula], ["x.y +", "x.y"]);
  assert.equal(figure.getError("formula").text, "x.y +");

  figure.setDraft("formula", "x.y + 1");
  assert.deepEqual([figure.getDraft("formula"), figure.scene.formula, figure.errors], [undefined, "x.y + 1", []]);
  figure.setDraft("formula", "((");
  figure.discardDraft("formula");
  assert.deepEqual([figure.getDraft("formula"), figure.scene.formula, figure.errors], [undefined, "x.y + 1", []]);
});

test("a preview reaches the displayed scene alone, and a commit ends it", () => {
  const events = [];
  const figure = createFigure({ gamma: 2 }, events);
  figure.setPreview("first", { kernel: "polynomial" });
  figure.setPreview("second", { degree: 5 });
  assert.deepEqual([figure.scene.kernel, figure.scene.degree], ["polynomial", 5]);
  assert.deepEqual([figure.explicitScene, events, figure.canUndo], [{ gamma: 2 }, [], false]);
  figure.setPreview("first", undefined);
  assert.deepEqual([figure.scene.kernel, figure.scene.gamma], ["rbf", 2]);
  figure.change({ preset: "xor" });
  assert.deepEqual([figure.hasPreview("second"), figure.scene.degree], [false, 2]);
});

test("a lesson suspends the reader's scene, draft and Reset target, also across a snapshot", () => {
  const figure = createFigure({ kernel: "formula", formula: "x.y" });
  figure.change(OWN);
  figure.setDraft("formula", "((");
  const before = figure.store.createSnapshot();
  figure.replaceScene({ ...LESSON_STEP, kernel: "formula", formula: "x.y" });
  assert.equal(figure.getDraft("formula"), undefined);
  figure.replaceScene({ ...LESSON_STEP, page: 2 });

  const reloaded = createFigure();
  reloaded.store.restoreSnapshot(structuredClone(figure.store.createSnapshot()));
  for (const each of [figure, reloaded]) {
    each.leaveLesson();
    assert.deepEqual(each.store.createSnapshot(), before);
  }
});

test("no tool stays active once its panel or its scene is gone", () => {
  const figure = createFigure(OWN);
  const actions = [
    () => figure.replaceScene(LESSON_STEP),
    () => figure.leaveLesson(),
    () => Object.assign(figure, { visiblePanels: ["boundary"] }),
  ];
  for (const action of actions) {
    figure.visiblePanels = ["boundary", "points"];
    figure.setTool("erase");
    action();
    assert.equal(figure.tool, "move");
  }
});

test("Reset returns to the last opened scene, with the author's later attributes", () => {
  const figure = createFigure();
  figure.replaceScene(OWN);
  assert.equal(figure.canReset, false);
  figure.change({ gamma: 9 });
  figure.store.loadAttributes({ epochs: "7" });
  figure.reset();
  assert.deepEqual([figure.explicitScene, figure.canReset], [{ ...OWN, epochs: 7 }, false]);
});

test("Reset returns to an imported table, until the import is undone", () => {
  const figure = createFigure({ preset: "xor" });
  const imported = { ...OWN, source: "own.csv" };
  figure.change(imported);
  figure.change({ gamma: 9 });
  figure.reset();
  assert.deepEqual(figure.explicitScene, imported);
  while (figure.canUndo) figure.undo();
  assert.deepEqual([figure.explicitScene, figure.canReset], [{ preset: "xor" }, false]);
});

test("an invalid attribute fails alone, and applies once another makes it valid", () => {
  const figure = new modules.FigureController({ onUpdate() {}, onSceneChange() {} });
  const input = new modules.PendingInput();
  const setAttributes = (attributes) => {
    for (const [name, text] of Object.entries(attributes)) input.setAttribute(name, text);
    input.applyTo(figure.store);
  };
  setAttributes({ kernel: "formula", formula: "((", panels: "boundary", controls: "gamma" });
  assert.deepEqual(figure.explicitScene, { panels: ["boundary"], controls: ["gamma"] });
  assert.equal(figure.errors[0].key, "formula");
  setAttributes({ formula: "x.y" });
  assert.deepEqual([figure.scene.kernel, figure.errors], ["formula", []]);
});

test("other data and other lesson steps are navigations, and edits are not", () => {
  const withPoints = (...points) => ({ points: points.map((x) => [x]) });
  const cases = [
    [OWN, { preset: "xor" }, true],
    [{}, { preset: "xor" }, true],
    [OWN, withPoints(), true],
    [withPoints(1), withPoints(), false],
    [withPoints(1, 2), withPoints(3, 4), true],
    [LESSON_STEP, { ...LESSON_STEP, page: 2 }, true],
    [{ gamma: 1 }, { gamma: 2 }, false],
    [withPoints(1, 2), withPoints(1, 5), false],
    [withPoints(1, 2), withPoints(1, 2, 3), false],
    [withPoints(1, 2, 3), withPoints(2, 3), false],
  ];
  for (const [previous, next, expected] of cases) {
    assert.equal(modules.isNavigation(previous, next), expected, JSON.stringify([previous, next]));
  }
});
