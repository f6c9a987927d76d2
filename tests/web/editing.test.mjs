// Editing one point of many repaints only its surroundings, and gives the picture of a full repaint.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickButton, core, dragWithin, getCanvasFingerprint, openApp, readProperty, setScene } from "./browser.mjs";

const POINT_COUNT = 3000;

test("moving, relabelling and erasing one of many points redraws few, and leaves no stale pixel", async () => {
  const before = () => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
      window.drawCount++;
      drawImage.apply(this, args);
    };
  };
  const options = { before, deviceScaleFactor: 1.5, reducedMotion: "reduce" };
  const [page, fresh] = [await openApp({}, options), await openApp({}, options)];
  const { points, labels } = core.fit({ n: POINT_COUNT });
  const settings = { zoom: [-1, 1, -1, 1], epochs: 1, panels: ["boundary"], section: "points" };
  await setScene(page, { points, labels, ...settings });
  for (const tool of ["move", "relabel", "erase"]) {
    await clickButton(page, tool);
    const previousScene = await readProperty(page, "scene");
    await page.evaluate(() => Object.assign(window, { drawCount: 0 }) && undefined);
    await dragWithin(page, page.locator("[part=boundary]"), [0.7, 0.5], tool === "move" ? [0.72, 0.5] : [0.7, 0.5]);
    const drawCount = await page.evaluate(() => window.drawCount);
    assert.ok(drawCount < POINT_COUNT, `${tool} drew ${drawCount} sprites.`);

    const scene = await readProperty(page, "scene");
    assert.notDeepEqual(scene, previousScene, tool);
    await setScene(fresh, {});
    await setScene(fresh, scene);
    assert.deepEqual(await getCanvasFingerprint(page), await getCanvasFingerprint(fresh), tool);
  }
});
