// The tools that judge and choose a model: weights, grid, scores, sweep and confusion.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  core,
  dragWithin,
  findAxeViolations,
  getPanelText,
  openApp,
  openTool,
  PHONE,
  readProperty,
  setScene,
  waitUntilSettled,
} from "./browser.mjs";

const MOONS = { preset: "moons", n: 60, noise: 0.3, learner: "svm" };
/** The closest points of the two classes are (1, 1) and (2, 3), so w = (0.4, 0.8), b = −2.2 and each α = 0.4. */
const TEXTBOOK = {
  points: [
    [1, 1],
    [0, 0.5],
    [2, 3],
    [4, 3],
  ],
  labels: [-1, -1, 1, 1],
  learner: "svm",
  kernel: "linear",
};

const toPercent = (fraction) => `${Math.round(1000 * fraction) / 10}%`;

async function assertPanelIncludes(page, name, ...phrases) {
  const text = await getPanelText(page, name);
  for (const phrase of phrases) assert.ok(text.includes(phrase), `“${phrase}” is not in: ${text}`);
}

function readTableCells(page, name) {
  const rows = page.getByRole("table", { name }).locator("tbody tr");
  return rows.evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("td")].map((cell) => cell.textContent)));
}

async function clickWithin(page, selector, [x, y]) {
  const { width, height } = await page.locator(selector).boundingBox();
  await page.locator(selector).click({ position: { x: x * width, y: y * height } });
  await waitUntilSettled(page);
}

test("the core's calls take folds as a count or as indices, and name a bad option", () => {
  const { scores, mean } = core.crossValidate(MOONS, { folds: 3 });
  assert.equal(scores.length, 3);
  assert.deepEqual(core.crossValidate({ ...MOONS, folds: 3 }).scores, scores);
  const grid = core.searchGrid(MOONS, { c: [1e-3, 1], gamma: new Float64Array([1e4, 4, 1e5]) }, { folds: 3 });
  assert.deepEqual([grid.scores.length, grid.scores[1][1], grid.best.gamma], [2, mean, 4]);
  assert.equal(core.crossValidate(MOONS, { folds: Uint8Array.from({ length: 60 }, (_, i) => i) }).scores.length, 60);
  for (const folds of [1, 2.5, 21, "many", [0, 1], Array(60).fill(-1)])
    assert.throws(() => core.crossValidate(MOONS, { folds }), { key: "folds" });
  assert.throws(() => core.crossValidate(MOONS, { fold: 3 }), { key: "fold" });
  assert.throws(() => core.searchGrid(MOONS, { c: 1, gamma: [1] }), { key: "grid" });
});

test("a hard margin is one click, and its numbers copy as Markdown and LaTeX", async () => {
  const page = await openApp({ ...TEXTBOOK, c: 0.1 });
  await openTool(page, "Weights and margin");
  await assertPanelIncludes(page, "weights", "at C");
  await page.getByLabel("Hard margin").check();
  await assertPanelIncludes(page, "weights", "Separable.", "w = (0.4, 0.8)", "b = −2.2", "2 / ‖w‖ = 2.236");
  assert.deepEqual(await readTableCells(page, "Support vectors"), [
    ["−1", "0.4", "0", "on the margin"],
    ["+1", "0.4", "0", "on the margin"],
  ]);
  const copy = async (format) => {
    await clickButton(page, `Copy ${format}`);
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.match(await copy("Markdown"), /^- w = \(0\.4, 0\.8\)$.*^\| 3 \| \+1 \| 0\.4 \| 0 \| on the margin \|$/ms);
  const latex = await copy("LaTeX");
  assert.ok(
    latex.includes("b &= -2.2") && latex.includes(String.raw`$1$ & $-1$ & $0.4$ & $0$ & on the margin \\`),
    latex,
  );
  assert.match(latex, /^[\n -~]*$/);
  await page.getByLabel("Hard margin").uncheck();
  assert.equal((await readProperty(page, "scene")).c, 0.1);
  assert.deepEqual(await findAxeViolations(page), []);

  await setScene(page, { ...MOONS, kernel: "linear", c: 1e9, section: "weights" });
  await assertPanelIncludes(page, "weights", "Not separable");
});

test("a click or an arrow key on the grid sets both hyperparameters", async () => {
  const page = await openApp({ ...MOONS, section: "grid" });
  await clickWithin(page, ".grid-map", [0.5, 0.4]);
  const { gamma, c } = await readProperty(page, "scene");
  await assertPanelIncludes(
    page,
    "grid",
    `γ = ${gamma}, C = ${c}: ${toPercent(core.crossValidate({ ...MOONS, gamma, c }).mean)}`,
  );
  await page.keyboard.press("ArrowRight");
  const moved = await readProperty(page, "scene");
  assert.ok(moved.gamma > gamma && moved.c === c);

  await clickButton(page, "Use the best");
  const best = await readProperty(page, "scene");
  const decades = { gamma: [0.01, 0.1, 1, 10, 100], c: [0.1, 1, 10, 100] };
  assert.ok(core.crossValidate(best).mean >= Math.max(...core.searchGrid(MOONS, decades).scores.flat()));
  assert.deepEqual(await findAxeViolations(page), []);

  await setScene(page, { ...MOONS, n: 6, section: "grid" });
  await assertPanelIncludes(page, "grid", "folds is 5, but the smallest class has only 3 training points");
});

test("a slow grid fills in, and can be cancelled and resumed", async () => {
  const page = await openApp({ ...MOONS, n: 1200, kernel: "laplacian" });
  await page.locator("kernel-trick").evaluate((figure) => figure.setAttribute("section", "grid"));
  const progress = page.getByRole("progressbar", { name: "Progress of the grid search" });
  const waitForMore = (count) => progress.and(page.locator(`:not([value="${count}"])`)).waitFor();
  await waitForMore(0);
  await clickButton(page, "Cancel the grid search");
  const doneCount = Number(await progress.getAttribute("value"));
  assert.ok(doneCount > 0 && doneCount < 169);
  await page.getByRole("button", { name: "Resume the grid search" }).click();
  await waitForMore(doneCount);
  assert.ok(Number(await progress.getAttribute("value")) > doneCount);
});

test("the threshold follows the pointer and the keyboard, and gives the rates above it", async () => {
  const page = await openApp({ ...MOONS, section: "scores" });
  await assertPanelIncludes(page, "scores", "need held-out points");
  await clickButton(page, "Hold out 30%");
  const holdout = Array.from({ length: 30 }, (_, i) => i);
  await setScene(page, { ...MOONS, holdout, section: "scores" });
  const model = core.fit({ ...MOONS, holdout });
  const scores = core.decide(model, model.points);
  const slider = page.getByRole("slider", { name: "Threshold" });
  const readThreshold = async () => {
    const threshold = Number(await slider.getAttribute("aria-valuenow"));
    const getRate = (label) => {
      const members = holdout.filter((i) => model.labels[i] === label);
      return toPercent(members.filter((i) => scores[i] > threshold).length / members.length);
    };
    await assertPanelIncludes(page, "scores", `${getRate(1)} of +1`, `${getRate(-1)} of −1`);
    return threshold;
  };
  assert.equal(await readThreshold(), 0);
  await assertPanelIncludes(page, "scores", core.computeCalibration(model).auc.toFixed(3));
  await dragWithin(page, slider, [0.5, 0.2], [0.75, 0.2]);
  const dragged = await readThreshold();
  await slider.press("ArrowLeft");
  await waitUntilSettled(page);
  assert.ok(dragged > 0 && (await readThreshold()) < dragged);
  assert.deepEqual(await findAxeViolations(page), []);

  await setScene(page, { preset: "sine", holdout: 0.3, section: "scores" });
  await assertPanelIncludes(page, "scores", "need two classes");
});

test("a click on the sweep gives the finished model that it described", async () => {
  const scene = { preset: "moons", n: 60, flip: 0.1, holdout: 0.5, folds: 3 };
  const page = await openApp({ ...scene, step: 5, section: "sweep" });
  await clickWithin(page, ".sweep-chart", [0.7, 0.5]);
  const model = await readProperty(page, "model");
  assert.equal(model.scene.step, undefined);
  const scores = [model.accuracy, model.holdoutAccuracy, core.crossValidate(model.scene, { folds: 3 }).mean].map(
    toPercent,
  );
  await assertPanelIncludes(
    page,
    "sweep",
    `γ = ${model.scene.gamma}: ${scores[0]} in training, ${scores[1]} held out, ${scores[2]} cross-validated`,
  );
  assert.deepEqual(await findAxeViolations(page), []);

  await setScene(page, { preset: "sine", n: 30, section: "sweep" });
  await clickWithin(page, ".sweep-chart", [0.5, 0.5]);
  await assertPanelIncludes(
    page,
    "sweep",
    `RMSE ${Number((await readProperty(page, "model")).rmse.toPrecision(3))} in training`,
  );
});

test("the confusion matrix counts every class, and fits the rail with long names", async () => {
  for (const [classCount, options] of [
    [2, {}],
    [12, PHONE],
  ]) {
    const labels = Array.from({ length: 240 }, (_, i) => i % classCount);
    const points = labels.map((label, i) => [label + Math.sin(i * i), Math.cos(i)]);
    const classes = Array.from({ length: classCount }, (_, i) => `Pygoscelis antarcticus ${i}`);
    const holdout = Array.from({ length: 72 }, (_, i) => i);
    const page = await openApp({ points, labels, classes, holdout, learner: "svm", section: "confusion" }, options);
    const expected = classes.map(() => classes.map(() => 0));
    const predictions = core.predict(await readProperty(page, "model"), points);
    for (const i of holdout) expected[labels[i]][Math.max(predictions[i], 0)]++;
    const cells = await readTableCells(page, "Confusion, held out");
    assert.deepEqual(
      cells.map((row) => row.map(Number)),
      expected,
    );
    const container = page.getByRole("group", { name: "Confusion, held out" });
    assert.ok(await container.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth));
    if (options === PHONE) assert.deepEqual(await findAxeViolations(page), []);
  }
});
