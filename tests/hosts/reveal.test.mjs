// reveal.js takes the arrow keys, scales its slides, and gives the distant ones no size.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertDrawn, assertWorks, captureFigureState } from "./figure.mjs";
import { assertProseWorks } from "./prose.mjs";
import { copyExample, getScreenshotOptions, openNewPage, serveDirectory } from "./site.mjs";

const directory = copyExample("reveal", {
  "kernel-trick.js": "dist/kernel-trick.js",
  "node_modules/reveal.js": "tests/hosts/node_modules/reveal.js",
});

async function openSlides(t, hash = "") {
  const page = await openNewPage(t, { viewport: { width: 1600, height: 1100 } });
  await page.goto((await serveDirectory(t, directory)) + hash);
  await page.locator(".reveal.ready").waitFor();
  assert.ok((await page.evaluate(() => Reveal.getScale())) > 1.4);
  return page;
}

const getSlideIndex = (page) => page.evaluate(() => Reveal.getIndices().h);

test("arrow keys on a slider stay in the figure, and a clicker still turns the slide", async (t) => {
  const page = await openSlides(t);
  assert.equal((await assertWorks(page.locator("#first"))).isDark, false);
  await assertProseWorks(page, page.locator("#first"));
  assert.equal(await getSlideIndex(page), 0);
  await page.screenshot(getScreenshotOptions("reveal-light"));

  const { scene } = await page.locator("#first").evaluate(captureFigureState);
  await page.keyboard.press("PageDown");
  assert.equal(await getSlideIndex(page), 1);
  assert.deepEqual(await page.locator("#first").evaluate((figure) => figure.scene), scene);
});

test("a figure on a hidden slide draws when its turn comes, in that slide's theme", async (t) => {
  const page = await openSlides(t);
  const figure = page.locator("#last");
  assert.equal(await figure.evaluate((figure) => figure.offsetWidth), 0);
  for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowRight");
  await figure.locator(".status", { hasText: "100% correct" }).first().waitFor();
  assert.equal((await assertWorks(figure)).isDark, true);
  await page.screenshot({ ...getScreenshotOptions("reveal-dark"), animations: "disabled" });
});

test("the pointer finds the same place in the data at any scale", async (t) => {
  const page = await openSlides(t, "#/4");
  const figure = page.locator("#last");
  const field = figure.locator("[part=boundary]");
  await figure.evaluate((figure) => {
    figure.scene = { ...figure.scene, points: "[[0,0],[1,0]]", labels: "[1,-1]", gamma: 1, zoom: [-2, 2, -2, 2] };
  });
  assertDrawn(await figure.evaluate(captureFigureState));

  // From the middle, a quarter of the plot's height is one unit up.
  await field.hover({ force: true });
  const { x, y, width, height } = await field.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 4, { steps: 4 });
  await page.mouse.up();
  const [across, up] = (await figure.evaluate(captureFigureState)).scene.points[0];
  assert.ok(Math.hypot(across, up - 1) < 0.02, `The point went to ${across}, ${up}.`);
  assert.equal(await getSlideIndex(page), 4);
});

test("the picture stays sharp when the window, and so the scale, changes", async (t) => {
  const page = await openSlides(t);
  await page.locator("#first").evaluate(captureFigureState);
  await page.setViewportSize({ width: 800, height: 600 });
  await page.waitForFunction(() => Reveal.getScale() < 1);
  assertDrawn(await page.locator("#first").evaluate(captureFigureState));
});
