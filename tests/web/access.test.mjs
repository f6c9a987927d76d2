// Keyboard, touch, screen readers and large type.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  dropFile,
  findAxeViolations,
  getText,
  openApp,
  openNotes,
  PHONE,
  readProperty,
  setScene,
  THREE_POINTS,
  waitUntil,
  waitUntilSettled,
} from "./browser.mjs";

async function pressKeys(page, ...names) {
  for (const name of names) {
    await page.keyboard.press(name);
    await waitUntilSettled(page);
  }
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing in the ${colorScheme} theme`, async () => {
    const page = await openApp({}, { colorScheme });
    const scenes = [
      {},
      { drawer: "data", lift: "space", gram: "matrix" },
      { drawer: "training", kernel: "formula", formula: "log(x.y)" },
      { ...THREE_POINTS, step: 5, panels: ["boundary", "points", "steps", "bound", "proof"] },
      { learner: "svm", holdout: 0.3, n: 40, panels: ["weights", "grid", "scores", "cost"], section: "compare" },
      { preset: "pinwheel", holdout: 0.3, section: "confusion" },
      { kernel: "sigmoid", holdout: 0.3, phi: "(x1, x2)", panels: ["confusion", "sweep", "phi", "refute", "gram"] },
    ];
    for (const scene of scenes) {
      await setScene(page, scene);
      assert.deepEqual(await findAxeViolations(page), []);
    }
    await setScene(page, {});
    await dropFile(page, "a.csv", ",a,b,label\n0,1,2,x\n1,,4,y\n2,5,6,y");
    await waitUntil(page, (figure) => figure.scene.source);
    for (const name of [
      "Tools",
      "Tools",
      "yours, or more data",
      "yours, or more data",
      "Boundary options",
      "Lift options",
      "Gram matrix options",
      "Share",
      "Close",
      "Lessons",
      /^1\. /,
    ]) {
      await clickButton(page, name);
      assert.deepEqual(await findAxeViolations(page), [], String(name));
    }
  });
}

test("axe-core finds nothing on a phone, with and without the sheet", async () => {
  const page = await openApp({}, PHONE);
  for (const scene of [{}, { section: "steps" }]) {
    await setScene(page, scene);
    assert.deepEqual(await findAxeViolations(page), []);
  }
});

test("the keyboard moves a slider, and the result is announced", async () => {
  const page = await openApp({ kernel: "rbf" });
  await page.getByRole("slider", { name: "gamma" }).focus();
  await pressKeys(page, "ArrowRight", "ArrowRight");
  assert.ok((await readProperty(page, "scene")).gamma > 4);
  assert.equal(await getText(page, ".figure > [role=status]"), await getText(page, ".caption"));
  await page.getByRole("img", { name: /100% correct/ }).waitFor();
  await page.getByRole("slider", { name: /line/i }).focus();
  await pressKeys(page, "ArrowLeft");
  assert.equal(typeof (await readProperty(page, "scene")).line, "number");
});

test("the keyboard moves, deletes and adds points, and undoes", async () => {
  const page = await openApp({ ...THREE_POINTS, section: "points" });
  const plot = page.getByRole("application", { name: /^Decision plot/ });
  await plot.focus();
  await pressKeys(page, "n", "Enter", "ArrowRight", "ArrowRight", "Enter");
  const [[moved]] = (await readProperty(page, "scene")).points;
  assert.ok(moved > -1 && moved < -0.8);
  await pressKeys(page, "n", "Delete");
  assert.deepEqual((await readProperty(page, "scene")).points, [[moved], [1]]);
  await pressKeys(page, "ControlOrMeta+z");
  await clickButton(page, "add −1");
  await plot.focus();
  await pressKeys(page, "ArrowRight", "Enter");
  assert.deepEqual((await readProperty(page, "scene")).labels, [1, -1, 1, -1]);
});

test("a finger scrolls past the plot, unless it is editing", async () => {
  const page = await openNotes(`<kernel-trick></kernel-trick><p style="height: 100em">`, PHONE);
  const session = await page.context().newCDPSession(page);
  const swipe = async () => {
    await page.evaluate(() => scrollTo(0, 0));
    const { x, y, height } = await page.locator("[part=boundary]").boundingBox();
    for (let k = 0; k <= 10; k++) {
      const touchPoints = [{ x: x + 100, y: y + height - 20 - 15 * k }];
      await session.send("Input.dispatchTouchEvent", { type: k ? "touchMove" : "touchStart", touchPoints });
      await waitUntilSettled(page);
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    return [await page.evaluate(() => scrollY > 0), (await readProperty(page, "model")).points.length > 200];
  };
  assert.deepEqual(await swipe(), [true, false]);
  await setScene(page, { controls: ["points"], zoom: [-3, 3, -3, 3] });
  assert.deepEqual(await swipe(), [true, false]);
  await setScene(page, { section: "points" });
  await page.getByRole("button", { name: "add +1" }).tap();
  assert.deepEqual(await swipe(), [false, true]);
});

test("presenting enlarges the type, and still fits the screen", async () => {
  const page = await openApp();
  const getFontSize = () =>
    page.locator(".status").evaluate((status) => Number.parseFloat(getComputedStyle(status).fontSize));
  const defaultFontSize = await getFontSize();
  await clickButton(page, "Present");
  assert.ok((await getFontSize()) > 1.15 * defaultFontSize);
  assert.ok(
    await page.evaluate(() => document.fullscreenElement && document.documentElement.scrollHeight <= innerHeight),
  );
});
