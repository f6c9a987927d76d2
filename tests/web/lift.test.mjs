// The lift, the eigenvalues, and Watch the trick.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  dragWithin,
  findAxeViolations,
  getCanvasFingerprint,
  getPanelText,
  openApp,
  readProperty,
  setScene,
  waitUntilSettled,
} from "./browser.mjs";

const LIFT = "[part=lift]";

test("the reader's line shows its circle while in use, and XOR is offered the product", async () => {
  const page = await openApp({ kernel: "polynomial" });
  assert.match(await getPanelText(page, "lift"), /^A straight line after the lift/);
  const before = await getCanvasFingerprint(page);
  const handle = page.getByRole("slider", { name: "The offset of your line" });
  await handle.hover();
  assert.notDeepEqual(await getCanvasFingerprint(page), before);
  await page.mouse.move(0, 0);
  assert.deepEqual(await getCanvasFingerprint(page), before);

  await dragWithin(page, handle, [0.5, 0.5], [4, -3]);
  assert.match(await getPanelText(page, "lift"), /x₁² \+ x₂² = [\d.]+ gets [5-9]\d(\.\d)?% correct/);
  await clickButton(page, "Best line");
  await page.keyboard.press("ArrowRight");
  assert.match(await getPanelText(page, "lift"), /gets 100% correct/);

  await clickButton(page, "xor");
  assert.match(await getPanelText(page, "lift"), /^This lift is not enough.*Squaring forgets the signs/);
  await clickButton(page, "Use x₁x₂");
  assert.match(await getPanelText(page, "lift"), /^A straight line after the lift/);
});

test("the 3-D lift rotates, is the same after a reload, and says when there is no feature space", async () => {
  const page = await openApp();
  await clickButton(page, "3-D");
  const before = await getCanvasFingerprint(page, LIFT);
  await dragWithin(page, page.locator(".rotator"), [0.3, 0.5], [0.7, 0.6]);
  assert.notDeepEqual(await getCanvasFingerprint(page, LIFT), before);

  await clickButton(page, "xor");
  await clickButton(page, "polynomial");
  const picture = await getCanvasFingerprint(page, LIFT);
  await page.waitForURL(/kernel=polynomial/);
  await page.reload();
  assert.deepEqual(await getCanvasFingerprint(page, LIFT), picture);

  await setScene(page, { kernel: "distance", lift: "space" });
  assert.match(await getPanelText(page, "lift"), /no feature space/);
  assert.equal((await getCanvasFingerprint(page, LIFT)).painted, 0);
});

test("every lift draws every kind of data, or says why it cannot", async () => {
  const page = await openApp();
  const datasets = [
    { preset: "moons" },
    { preset: "sine" },
    { preset: "hills" },
    { preset: "pinwheel" },
    { dimensions: 5 },
  ];
  for (const data of datasets) {
    for (const lift of ["features", "space", "components", "pca", "surface", "phi"]) {
      const scene = { ...data, n: 40, lift, phi: "(x1, x1^2, x.x)" };
      await setScene(page, scene);
      const { painted } = await getCanvasFingerprint(page, LIFT);
      if (data.dimensions && lift === "surface")
        assert.match(await getPanelText(page, "lift"), /one or two features.*5/);
      else assert.ok(painted > 500, JSON.stringify(scene));
    }
  }
});

test("pointing at an eigenvalue paints its eigenfunction, and only a click changes the scene", async () => {
  const page = await openApp({ kernel: "polynomial" });
  assert.match(await getPanelText(page, "gram"), /^The kernel has 6 features.*None is negative/);
  const model = await getCanvasFingerprint(page);
  const bullseye = page.getByRole("button", { name: /^Feature 6: eigenvalue 9.7\d?, 92% of the labels/ });
  await bullseye.hover();
  const eigenfunction = await getCanvasFingerprint(page);
  assert.notDeepEqual(eigenfunction, model);
  assert.doesNotMatch(await readProperty(page, "link"), /eigenfunction/);
  await page.mouse.move(0, 0);
  assert.deepEqual(await getCanvasFingerprint(page), model);

  await bullseye.press("Enter");
  assert.deepEqual(await getCanvasFingerprint(page), eigenfunction);
  assert.match(await readProperty(page, "link"), /eigenfunction=5/);
  assert.deepEqual(await findAxeViolations(page), []);
  await clickButton(page, "Show the model");
  assert.deepEqual(await getCanvasFingerprint(page), model);
});

test("the nine points give ranks 3, 6 and 9, and the distance fails", async () => {
  const page = await openApp({ gram: "nine" });
  for (const [kernel, rank] of Object.entries({ linear: 3, polynomial: 6, RBF: 9 })) {
    await clickButton(page, kernel);
    assert.match(await getPanelText(page, "gram"), new RegExp(`Rank ${rank} .*None is negative`));
  }
  await setScene(page, { gram: "nine", kernel: "distance" });
  await clickButton(page, "Gram matrix options");
  assert.match(await getPanelText(page, "gram"), /Mercer's condition fails.*8 are negative.*squared length/);
});

test("the matrix reads out a cell, and a click shades that point's similarity", async () => {
  const page = await openApp({
    points: [
      [1, 2],
      [3, 1],
    ],
    labels: [1, -1],
    kernel: "polynomial",
    gram: "matrix",
  });
  const picture = await getCanvasFingerprint(page);
  const { x, y, width, height } = await page.locator("[part=gram]").boundingBox();
  await page.mouse.click(x + width / 2 + 30, y + height / 2 - 30);
  // (1·3 + 2·1 + 1)²
  assert.match(await getPanelText(page, "gram"), /K\(point 2, point 1\) = 36/);
  assert.equal((await readProperty(page, "scene")).similar, 1);
  assert.notDeepEqual(await getCanvasFingerprint(page), picture);
});

test("Watch the trick plays, pauses and scrubs, and leaves the scene alone", async () => {
  const page = await openApp({ preset: "moons", gamma: 3 }, { reducedMotion: "no-preference" });
  const link = await readProperty(page, "link");
  await clickButton(page, "Watch the trick");
  const dialog = page.getByRole("dialog", { name: "Watch the trick" });
  const scrubber = dialog.getByRole("slider");
  const getPixels = () => dialog.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await page.waitForFunction((input) => input.valueAsNumber > 0.2, await scrubber.elementHandle());
  await clickButton(page, "Pause");
  const paused = await scrubber.inputValue();
  await page.waitForTimeout(250);
  assert.equal(await scrubber.inputValue(), paused);

  const pictures = new Set();
  const captions = { 4: /only [5-7]\d(\.\d)?%/, 9: /Lift each point/, 13: /flat plane.*100% correct/, 18: /a curve/ };
  for (const [seconds, expected] of Object.entries(captions)) {
    await scrubber.fill(seconds);
    assert.match(await dialog.innerText(), expected);
    pictures.add(await getPixels());
  }
  assert.equal(pictures.size, 4);
  assert.deepEqual(await findAxeViolations(page), []);
  await page.keyboard.press("Escape");
  await waitUntilSettled(page);
  assert.equal(await readProperty(page, "link"), link);
  assert.ok(await page.getByRole("button", { name: "Watch the trick" }).evaluate((button) => button.matches(":focus")));
});

test("with reduced motion, Watch the trick is still steps", async () => {
  const page = await openApp({}, { reducedMotion: "reduce" });
  await clickButton(page, "Watch the trick");
  const dialog = page.getByRole("dialog", { name: "Watch the trick" });
  const getPixels = () => dialog.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await clickButton(page, "Next");
  const picture = await getPixels();
  await page.waitForTimeout(250);
  assert.equal(await getPixels(), picture);
  assert.match(await dialog.innerText(), /Lift each point/);
});
