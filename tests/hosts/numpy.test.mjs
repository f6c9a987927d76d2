// The script that export("numpy") writes trains the same perceptron.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/setup.mjs";
import { PERCEPTRONS } from "./scenes.mjs";
import { openNewPage } from "./site.mjs";
import { activatePython, captureOutput } from "./tools.mjs";

activatePython();

const EDGES = [{}, { step: 0 }, { learner: "averaged", flip: 0.1 }, { points: [], labels: [] }];

test("the numpy script prints the model's counts, for each kernel and convention", async (t) => {
  const page = await openNewPage(t);
  await page.setContent("<kernel-trick></kernel-trick>");
  await page.addScriptTag({ path: join(root, "dist/kernel-trick.js") });
  for (const scene of [...PERCEPTRONS, ...EDGES]) {
    const [script, counts] = await page.locator("kernel-trick").evaluate(async (figure, scene) => {
      figure.scene = { ...scene, panels: "boundary" };
      return [await (await figure.export("numpy")).text(), figure.model.counts];
    }, scene);
    const printed = captureOutput("python", ["-W", "error", "-"], { input: script });
    assert.deepEqual(JSON.parse(printed), counts, `${JSON.stringify(scene)} gives ${printed}, not ${counts}`);
  }
});
