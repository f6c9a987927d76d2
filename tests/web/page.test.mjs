// The stand-alone page's first screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  APP_URL,
  clickButton,
  core,
  dragWithin,
  fillInput,
  getAlertText,
  getCanvasFingerprint,
  getText,
  openApp,
  openUrl,
  readProperty,
  waitUntil,
} from "./browser.mjs";

const getGammaSlider = (page) => page.getByRole("slider", { name: "gamma" });

test("it opens on the polynomial kernel, and each heading states a finding", async () => {
  const page = await openUrl(APP_URL);
  assert.deepEqual(await readProperty(page, "scene"), { kernel: "polynomial" });
  const expectedTitles = ["A curve in the plane", "A straight line after the lift", "The kernel has 6 features"];
  assert.deepEqual(await page.locator("[part=title]").allInnerTexts(), expectedTitles);
  assert.match(await getText(page, ".headline"), /Square the coordinates/);
  await clickButton(page, "spirals");
  assert.doesNotMatch(await getText(page), /Square the coordinates|A straight line after the lift/);
});

test("dragging γ moves all three panels, and a reload restores the scene", async () => {
  const page = await openApp({ kernel: "rbf" });
  const canvases = ["[part=boundary]", "[part=lift]", "[part=gram]"];
  const getFingerprints = () => Promise.all(canvases.map((canvas) => getCanvasFingerprint(page, canvas)));
  const before = await getFingerprints();
  await dragWithin(page, getGammaSlider(page), [0.52, 0.5], [0.75, 0.5]);
  const after = await getFingerprints();
  for (const k of canvases.keys()) assert.notEqual(after[k].hash, before[k].hash, canvases[k]);

  const scene = await readProperty(page, "scene");
  assert.ok(scene.gamma > 20);
  assert.deepEqual((await readProperty(page, "model")).counts, core.fit(scene).counts);
  await page.waitForURL(new RegExp(`#version=1&kernel=rbf&gamma=${scene.gamma}$`));
  await page.reload();
  assert.equal((await readProperty(page, "scene")).gamma, scene.gamma);
  assert.deepEqual(await getCanvasFingerprint(page), after[0]);
});

test("a line stays near chance on rings and XOR, where degree 2 and RBF get everything right", async () => {
  const page = await openApp();
  for (const preset of ["rings", "xor"]) {
    await clickButton(page, preset);
    await clickButton(page, "linear");
    assert.match(await getText(page, ".status"), /^[3-6]\d(\.\d)?% correct.*Not converged after 60 epochs/);
    for (const kernel of ["polynomial", "RBF"]) {
      await clickButton(page, kernel);
      assert.match(await getText(page, ".status"), /^100% correct \(linear kernel: [3-7]\d/);
    }
  }
});

test("a bad link names the key and its range, and the page goes on", async () => {
  const expectedMessages = {
    "gamma=abc": /gamma.*abc.*1e-12 to 1000000/,
    "noise=2000": /noise.*2000.*0 to 1/,
    "n=1e9": /n .*2 to 20000/,
  };
  for (const [link, message] of Object.entries(expectedMessages)) {
    const page = await openApp(`preset=xor&${link}`);
    assert.match(await getAlertText(page), message);
    assert.deepEqual((await readProperty(page, "model")).points, core.fit({ preset: "xor" }).points);
    await clickButton(page, "moons");
    assert.equal(await getAlertText(page), "");
  }
});

test("a rejected number or address keeps the last good picture", async () => {
  const page = await openApp({ preset: "moons" });
  const picture = await getCanvasFingerprint(page);
  await fillInput(page, "Exact gamma", "-3");
  assert.match(await getAlertText(page), /gamma is “-3”/);
  await page.evaluate(() => location.replace("#points=%5B%5B0,1%5D,%5B2"));
  await page
    .getByRole("alert")
    .getByText(/points/)
    .waitFor();
  assert.deepEqual(await getCanvasFingerprint(page), picture);

  await page.evaluate(() => location.replace("#preset=xor"));
  await waitUntil(page, (figure) => figure.scene.preset === "xor");
  assert.equal(await getAlertText(page), "");
});
