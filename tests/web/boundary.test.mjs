// The main plot: its picture, its words, its read-out and its menu.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  core,
  findAxeViolations,
  getCanvasFingerprint,
  getPanelText,
  getText,
  openApp,
  readProperty,
  setScene,
  THREE_POINTS,
  toLink,
  waitUntilSettled,
} from "./browser.mjs";
import { assertShadingMatchesPredictions } from "./shading.mjs";

const AGES_AND_SALARIES = {
  points: [
    [25, 40_000],
    [30, 52_000],
    [47, 90_000],
    [52, 61_000],
    [38, 120_000],
    [60, 30_000],
  ],
  labels: [-1, -1, 1, 1, 1, -1],
};

/** Moves the keyboard's crosshair to the next point, and waits for its read-out. */
async function readNextPoint(page, pointNumber) {
  await page.locator("[data-panel=boundary] .plot").press("n");
  await page.locator(".reading", { hasText: `point ${pointNumber} ` }).waitFor();
  return getText(page, ".reading");
}

test("every pixel has the colour of the predicted class, also where f underflows", async () => {
  const page = await openApp();
  for (const scene of [
    { gamma: 1000, n: 30 },
    { preset: "xor", gamma: 150, n: 30 },
    { kernel: "laplacian", gamma: 1e5, n: 30 },
    AGES_AND_SALARIES,
    { ...AGES_AND_SALARIES, kernel: "polynomial", degree: 3, learner: "svm" },
    { preset: "pinwheel", n: 30, gamma: 1e4 },
    { preset: "pinwheel", n: 30, learner: "svm" },
    THREE_POINTS,
  ]) {
    assert.equal(await assertShadingMatchesPredictions(page, scene, toLink(scene)), 1, toLink(scene));
  }
});

test("the title, the status and the caption are true of the scene", async () => {
  const page = await openApp();
  const percent = (accuracy) => `${Math.round(accuracy * 1000) / 10}%`;
  const countSupport = ({ alpha }) => alpha.filter(Boolean).length;
  for (const [scene, getExpectedTexts] of [
    [
      { kernel: "polynomial" },
      (model) => ["A curve in the plane", "100% correct", `just ${countSupport(model)} of the 200 points (ringed)`],
    ],
    [
      { kernel: "linear" },
      (model) => [
        "A straight line fails here",
        `${percent(model.accuracy)} correct. Not converged after 60 epochs`,
        "misclassified",
      ],
    ],
    [
      { flip: 0.1, holdout: 0.3, learner: "averaged" },
      (model) => [`${percent(model.holdoutAccuracy)} held out`, "An averaged kernel perceptron"],
    ],
    [
      { preset: "sine", holdout: 0.3 },
      (model) => [`RMSE ${Number(model.rmse.toPrecision(3))}`, `${Number(model.holdoutRmse.toPrecision(3))} held out`],
    ],
    [{ preset: "hills", kernel: "linear" }, () => ["A plane fitted to the targets"]],
    [THREE_POINTS, () => ["2 thresholds on the line"]],
    [{ dimensions: 5 }, () => ["A slice through 5 dimensions", "of the variance"]],
    [{ preset: "pinwheel", classes: ["a", "b", "c"], submodel: 2 }, () => ["c against the rest"]],
    [{ kernel: "polynomial", eigenfunction: 5 }, () => ["Eigenfunction 6"]],
    [{ pin: "gamma=50" }, () => ["pinned: gamma = 50"]],
  ]) {
    await setScene(page, scene);
    const text = await getPanelText(page, "boundary");
    for (const expected of getExpectedTexts(core.fit(scene)))
      assert.ok(text.includes(expected), `${expected} in ${text}`);
  }
});

test("pointing gives α ≥ 0 with the label, the votes, and a point's row or image", async () => {
  const page = await openApp(THREE_POINTS);
  await readNextPoint(page, 1);
  // f(x) = 2x² − 1, with the counts 1, 3, 1.
  assert.equal(await readNextPoint(page, 2), "point 2 · label −1 · α = 3 f(0) = −1");
  const strokeWidths = await page
    .locator("[data-panel=boundary] .plot svg path[stroke-opacity]")
    .evaluateAll((paths) => paths.map((path) => Number(path.getAttribute("stroke-width"))));
  assert.equal(strokeWidths.length, 3);
  assert.ok(strokeWidths[2] > strokeWidths[1] && strokeWidths[1] === strokeWidths[0]);

  await page.locator("[data-panel=boundary] .plot").blur();
  await setScene(page, {
    points: [
      [1, 2, 3],
      [0, 5, 1],
      [4, 4, 4],
    ],
    labels: [0, 1, 2],
    axes: ["u", "v", "w"],
  });
  assert.match(await readNextPoint(page, 1), /^u = 1, v = 2, w = 3 point 1 · label class 0 predicted: class 0$/);

  await page.locator("[data-panel=boundary] .plot").blur();
  await setScene(page, { dimensions: 64, n: 20 });
  await readNextPoint(page, 1);
  assert.equal(await page.locator(".row-image rect").count(), 64);
  assert.deepEqual(await findAxeViolations(page), []);
});

test("the menu and the caption's actions change what is drawn", async () => {
  const page = await openApp({ preset: "pinwheel", zoom: [0, 1, 0, 1] });
  await clickButton(page, "Show every point");
  await clickButton(page, "Boundary options");
  await page.getByLabel("Binary model").selectOption({ label: "class 1 against the rest" });
  await page.getByLabel("Draw each term of f").check();
  await waitUntilSettled(page);
  assert.deepEqual(await findAxeViolations(page), []);
  const { submodel, terms, zoom } = await readProperty(page, "scene");
  assert.deepEqual([submodel, terms, zoom], [1, true, undefined]);

  await setScene(page, { dimensions: 3 });
  await page.getByRole("button", { name: "two features" }).click();
  await page.getByLabel("Horizontal axis").selectOption({ label: "x₂" });
  assert.deepEqual((await readProperty(page, "scene")).plane, [1, 0]);
});

test("each layer of `hide` removes marks, and an unconverged fit stays marked", async () => {
  const scene = { preset: "moons", learner: "svm" };
  const page = await openApp(scene);
  const hashes = [(await getCanvasFingerprint(page)).hash];
  const layers = ["axes", "shading", "boundary", "support", "margins"];
  for (const layer of layers) {
    await setScene(page, { ...scene, hide: [layer] });
    hashes.push((await getCanvasFingerprint(page)).hash);
  }
  assert.equal(new Set(hashes).size, 1 + layers.length);

  const { renderSvg } = await import("../../dist/render.mjs");
  assert.match(await renderSvg({ kernel: "linear", hide: ["status", "caption", "legend"] }), />not converged</);
});
