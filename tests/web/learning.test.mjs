// Working an example by hand, stepping through it, and judging the model.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  dragWithin,
  fillInput,
  getCanvasFingerprint,
  getPanelText,
  openApp,
  readProperty,
  setScene,
  THREE_POINTS,
} from "./browser.mjs";

const getPlot = (page) => page.locator("[part=boundary]");

test("points are painted, dragged, relabelled and erased, and undo brings each back", async () => {
  const page = await openApp({ points: [], labels: [], section: "points", zoom: [-1, 1, -1, 1] });
  const states = [];
  const act = async (tool, from, to = from) => {
    states.push(await readProperty(page, "scene"));
    await clickButton(page, tool);
    await dragWithin(page, getPlot(page), from, to);
    return readProperty(page, "model");
  };
  assert.deepEqual((await act("add +1", [0.5, 0.5])).points, [[0, 0]]);
  assert.ok((await act("add −1", [0.1, 0.9], [0.9, 0.9])).points.length > 5);
  const [x, y] = (await act("move", [0.5, 0.5], [0.5, 0.25])).points[0];
  assert.ok(Math.abs(x) < 0.01 && Math.abs(y - 0.5) < 0.01);
  assert.equal((await act("relabel", [0.5, 0.25])).labels[0], -1);
  assert.ok((await act("erase", [0.5, 0.25])).points[0][1] < -0.7);
  states.push(await readProperty(page, "scene"));
  await clickButton(page, "spirals");
  for (const state of states.reverse()) {
    await clickButton(page, "Undo");
    assert.deepEqual(await readProperty(page, "scene"), state);
  }
  await clickButton(page, "Redo");
  assert.deepEqual(await readProperty(page, "scene"), states.at(-2));
});

test("the table sets exact coordinates and the order of visits", async () => {
  const page = await openApp({ ...THREE_POINTS, section: "points" });
  await fillInput(page, "x of point 3", "1.2345678901234");
  await clickButton(page, "Visit point 3 earlier");
  const { points, order } = await readProperty(page, "scene");
  assert.deepEqual({ points, order }, { points: [[-1], [0], [1.2345678901234]], order: [0, 2, 1] });
});

test("a pinned boundary stays while the learner changes", async () => {
  const page = await openApp({ preset: "blobs", kernel: "linear", drawer: "training" });
  await clickButton(page, "Pin this boundary");
  await clickButton(page, "SVM");
  assert.match(await getPanelText(page, "boundary"), /pinned: .*perceptron/);
  const pinned = await getCanvasFingerprint(page);
  await clickButton(page, "Unpin");
  const unpinned = await getCanvasFingerprint(page);
  assert.notEqual(pinned.hash, unpinned.hash);
  await setScene(page, { ...(await readProperty(page, "scene")), pin: "kernel=linear" });
  assert.deepEqual(await getCanvasFingerprint(page), pinned);
  await clickButton(page, "moons");
  assert.equal((await readProperty(page, "scene")).pin, undefined);
});

test("a point that makes training fail can still be deleted", async () => {
  const scene = { kernel: "formula", formula: "x·y / (norm(x) * norm(y))", section: "points" };
  const page = await openApp({ ...scene, points: "[[0,0],[1,1],[1,-1]]", labels: [1, 1, -1] });
  assert.equal(await readProperty(page, "model"), undefined);
  assert.doesNotMatch(await getPanelText(page, "boundary"), /misclassified/);
  const countColoredPixels = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, index) => index % 4 === 0 && Math.abs(red - data[index + 2]) > 100).length;
  };
  assert.ok((await getPlot(page).evaluate(countColoredPixels)) > 100, "The three points are drawn.");
  await clickButton(page, "Delete point 1");
  assert.equal((await readProperty(page, "model")).accuracy, 1);
});

test("when the SVM refuses a kernel, the panels about that kernel say why", async () => {
  const page = await openApp({ learner: "svm", section: "refute" });
  const picture = await getCanvasFingerprint(page);
  await page.getByLabel("More kernels").selectOption("distance");
  assert.match(await getPanelText(page, "refute"), /Not a kernel/);
  assert.match(await getPanelText(page, "gram"), /199 are negative/);
  assert.deepEqual(await getCanvasFingerprint(page), picture);
  await clickButton(page, "Undo");
  assert.match(await getPanelText(page, "gram"), /None is negative/);
});

test("the Gaussian process is less sure far from the data", async () => {
  const page = await openApp({ learner: "gp", zoom: [-4, 4, -4, 4] });
  await getPlot(page).hover({ position: { x: 5, y: 5 } });
  // There the prior stands: K(x, x) = 1.
  await page.locator(".reading").getByText(/± 1$/).waitFor();
  await getPlot(page).hover();
  await page
    .locator(".reading")
    .getByText(/± 0\.\d+$/)
    .waitFor();
});
