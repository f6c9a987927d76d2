// The script that export("python") writes rebuilds the model, and prints the page's figures.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/setup.mjs";
import { openNewPage } from "./site.mjs";
import { activatePython, captureOutput } from "./tools.mjs";

activatePython();

const KERNELS = [
  { kernel: "linear" },
  { kernel: "polynomial", degree: 3, gamma: 0.5 },
  { kernel: "rbf" },
  { kernel: "laplacian" },
  { kernel: "formula", formula: "exp(-gamma ‖(x - y) / 2‖) + (1 + x·y)^2 / 4 + x1 y1 + min(exp(x2), exp(y2))" },
  { kernel: "phi", phi: "(1, x, -x1^2, sin(3 x1) x, 2^(-x1))" },
];
const DATA_SETS = {
  binary: { preset: "moons", n: 60, noise: 0.25 },
  wide: { preset: "rings", n: 60, dimensions: 5, standardize: true },
  classes: { preset: "pinwheel", n: 60, noise: 0.2 },
  curve: { preset: "sine", n: 40 },
  surface: { preset: "hills", n: 40, standardize: true },
};
const CLASSIFIERS = [
  { learner: "perceptron", epochs: 8, shuffle: 4294967295 },
  { learner: "averaged", epochs: 8, bias: true },
  { learner: "svm", c: 10 },
  { learner: "ridge" },
  { learner: "gp", ridge: 0.3 },
];
const REGRESSORS = [{ learner: "ridge" }, { learner: "gp" }, { learner: "svr", c: 3, epsilon: 0.05 }];

const combine = (...lists) => lists.reduce((scenes, list) => scenes.flatMap((a) => list.map((b) => ({ ...a, ...b }))));
const SCENES = [
  ...combine([DATA_SETS.binary, DATA_SETS.wide], CLASSIFIERS, KERNELS),
  ...combine([DATA_SETS.curve, DATA_SETS.surface], REGRESSORS, KERNELS),
  ...combine([DATA_SETS.classes], [{ multiclass: "ovr" }, { multiclass: "ovo" }], CLASSIFIERS, KERNELS.slice(1, 4)),
  ...combine([DATA_SETS.binary], CLASSIFIERS.slice(0, 1), [{ kernel: "sigmoid" }, { kernel: "distance" }]),
  // Enough values to be written as text.
  { n: 80, dimensions: 700, learner: "svm" },
].map((scene) => ({ holdout: 0.3, ...scene }));

/** Runs each script in its own namespace, in one process, and prints their outputs as JSON. */
const RUNNER = `
import contextlib, io, json, sys
outputs = []
for script in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script, {})
    outputs.append(output.getvalue())
print(json.dumps(outputs))`;

test("the Python script prints the model's figures, for each learner, kernel and kind of data", async (t) => {
  const page = await openNewPage(t);
  await page.setContent("<kernel-trick></kernel-trick>");
  await page.addScriptTag({ path: join(root, "dist/kernel-trick.js") });
  const exports = await page.locator("kernel-trick").evaluate(async (figure, scenes) => {
    const exports = [];
    for (const scene of scenes) {
      figure.scene = { ...scene, panels: "confusion" };
      const script = await (await figure.export("python")).text();
      const { accuracy, holdoutAccuracy, rmse, holdoutRmse, alpha, models = [{ alpha }] } = figure.model;
      const supportCount = alpha.filter((_, i) => models.some((model) => model.alpha[i] !== 0)).length;
      const scores = rmse === null ? [100 * accuracy, 100 * holdoutAccuracy] : [rmse, holdoutRmse];
      exports.push({ script, scores, supportCount, learner: figure.model.scene.learner });
    }
    return exports;
  }, SCENES);
  const input = JSON.stringify(exports.map(({ script }) => script));
  const outputs = JSON.parse(captureOutput("python", ["-W", "error", "-c", RUNNER], { input }));

  for (const [index, { script, scores, supportCount, learner }] of exports.entries()) {
    const message = `${JSON.stringify(SCENES[index])} prints\n${outputs[index]}not ${scores} and ${supportCount}`;
    const printed = [...outputs[index].matchAll(/: ([\d.e-]+)/g)].map((match) => Number(match[1]));
    assert.equal(learner, SCENES[index].learner, message);
    assert.equal(script.includes("from sklearn"), !["perceptron", "averaged"].includes(learner), message);
    // The script prints four digits. Two SVM solvers agree only to their tolerance of 10⁻³.
    const isIterative = learner === "svm" || learner === "svr";
    for (const [position, score] of scores.entries()) {
      const tolerance = outputs[index].includes("%") ? 0.051 : isIterative ? 2e-3 : 1e-3 * score;
      assert.ok(Math.abs(printed[position] - score) <= tolerance, message);
    }
    assert.ok(Math.abs(printed[2] - supportCount) <= (isIterative ? 2 : 0), message);
  }
});
