// The points tool, and the preprocessing that is offered for the reader's points.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickButton, fillInput, findAxeViolations, openApp, readProperty } from "./browser.mjs";

async function clickPlot(page, x, y) {
  const { x: left, y: top, width, height } = await page.locator("[part=boundary]").boundingBox();
  await page.mouse.click(left + x * width, top + y * height);
}

test("after Start empty, typed points give the textbook's counts, whatever an import had set", async () => {
  const imported = { points: [[90], [99]], labels: [1, -1], source: "ages.csv", standardize: true, shuffle: 1 };
  const page = await openApp({ ...imported, kernel: "polynomial", section: "points" });
  await clickButton(page, "in 1-D");
  await fillInput(page, "x of a new point", "-1");
  await page.getByLabel("x of a new point").fill("0");
  await clickButton(page, "Add as −1");
  await page.getByLabel("x of a new point").fill("1");
  await clickButton(page, "Add as +1");
  const { points, labels, counts } = await readProperty(page, "model");
  assert.deepEqual(
    [points, labels, counts],
    [
      [[-1], [0], [1]],
      [1, -1, 1],
      [1, 3, 1],
    ],
  );

  await clickButton(page, "Visit point 3 earlier");
  assert.deepEqual((await readProperty(page, "scene")).order, [0, 2, 1]);
  for (let remaining = 3; remaining > 0; remaining--) await clickButton(page, "Delete point 1");
  assert.equal(await page.evaluate(() => document.activeElement.localName), "kernel-trick");
});

test("after Start empty, clicks add points of the chosen class, and of a new one", async () => {
  const page = await openApp({ section: "points" });
  await clickButton(page, "in 2-D");
  await clickPlot(page, 0.3, 0.3);
  await clickButton(page, "add −1");
  await clickPlot(page, 0.7, 0.3);
  await clickButton(page, "add a new class");
  await clickPlot(page, 0.5, 0.7);
  const { labels, accuracy } = await readProperty(page, "model");
  assert.deepEqual([labels, accuracy], [[1, 0, 2], 1]);
  await page.getByLabel("label of point 1").selectOption({ label: "class 2" });
  assert.deepEqual((await readProperty(page, "scene")).labels, [2, 0, 2]);
  assert.deepEqual(await findAxeViolations(page), []);
});

test("targets can be typed and corrected", async () => {
  const page = await openApp({ section: "points" });
  await clickButton(page, "for regression");
  await page.getByLabel("x of a new point").fill("0.5");
  await fillInput(page, "target of a new point", "3");
  await fillInput(page, "target of point 1", "2.2");
  const { points, targets, alpha } = await readProperty(page, "model");
  assert.deepEqual([points, targets], [[[0.5]], [2.2]]);
  // With one point, alpha = y / (K(x, x) + ridge).
  assert.ok(Math.abs(alpha[0] - 2.2 / 1.1) < 1e-12);
});

test("Standardize and Shuffle are offered for sorted points in raw units", async () => {
  const points = Array.from({ length: 40 }, (_, row) => [20 + row, 30_000 + 1500 * ((row * 7) % 40)]);
  const page = await openApp({ points, labels: points.map((_, row) => (row < 20 ? -1 : 1)) });
  await clickButton(page, "Standardize");
  await clickButton(page, "Shuffle");
  const { standardize, shuffle } = await readProperty(page, "scene");
  assert.deepEqual([standardize, shuffle], [true, 1]);
  assert.equal(await page.getByRole("button", { name: /^(Standardize|Shuffle)$/ }).count(), 0);
});
