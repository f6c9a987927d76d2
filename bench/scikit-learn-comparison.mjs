// The core in WebAssembly beside native scikit-learn and numpy on one thread.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ensurePython } from "../tests/hosts/tools.mjs";
import { KERNELS, NOISY } from "./scenes.mjs";
import { measureInterleaved, printComparisons } from "./timing.mjs";

/** @import { Core, Model, Scene } from "../www/core.js" */
/** @typedef {"fit" | "crossValidate" | "searchGrid" | "components" | "spectrum"} Call */

const ROUND_COUNT = 3;
const generateLogRange = (/** @type {number} */ first) => Array.from({ length: 13 }, (_, k) => first * 10 ** (k / 3));
const GRID = { gamma: generateLogRange(0.01), c: generateLogRange(0.1) };
/** @type {Scene} */
const SVM = { learner: "svm" };
/** @type {Scene} */
const HILLS = { preset: "hills", n: 2000, noise: 0.15 };

/** The label, call, scene, target ratio and Python table of each row. @type {[string, Call, Scene, number, string?][]} */
const CASES = [
  ["SVM, RBF, 200 noisy points", "fit", { ...NOISY, ...SVM }, 2],
  ["SVM, RBF, 2,000 noisy points", "fit", { ...NOISY, ...SVM, n: 2000 }, 2],
  ["SVM, polynomial, 2,000 noisy points", "fit", { ...NOISY, ...SVM, ...KERNELS.polynomial, n: 2000 }, 2],
  ["SVM, linear, 200 ages and salaries", "fit", { ...SVM, ...KERNELS.linear }, 2, "salaries"],
  ["SVM, digits, 1,797 × 64", "fit", SVM, 2, "digits"],
  ["SVM, 4,000 × 50", "fit", SVM, 2, "4000x50x2"],
  ["SVM, 2,000 × 784, ten classes", "fit", SVM, 2, "2000x784x10"],
  ["SVR, RBF, 2,000 points", "fit", { ...HILLS, learner: "svr" }, 2],
  ["Ridge, RBF, 2,000 points", "fit", HILLS, 2],
  ["Ridge, polynomial, 2,000 points", "fit", { ...HILLS, ...KERNELS.polynomial }, 2],
  ["Ridge, Laplacian, 2,000 points", "fit", { ...HILLS, ...KERNELS.Laplacian }, 2],
  ["Gaussian process, RBF, 2,000 points", "fit", { ...HILLS, learner: "gp" }, 2],
  ["Five folds, SVM, 2,000 noisy points", "crossValidate", { ...NOISY, ...SVM, n: 2000 }, 2],
  ["13 × 13 grid, five folds, 200 points", "searchGrid", { ...SVM, preset: "moons", noise: 0.2 }, 10],
  ["Three components, RBF, 1,000 points", "components", { n: 1000 }, 2],
  ["Spectrum, RBF, 1,000 points", "spectrum", { n: 1000 }, 1],
  ["Spectrum, Laplacian, 1,000 points", "spectrum", { ...KERNELS.Laplacian, n: 1000 }, 1],
];

/**
 * @param {Core} core
 * @param {number} seed
 */
export async function compareWithScikitLearn(core, seed) {
  const script = join(import.meta.dirname, "scikit_learn.py");
  const python = spawn(join(ensurePython("requirements.txt"), "python"), [script], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  const callPython = async (/** @type {object} */ request) => {
    python.stdin.write(`${JSON.stringify(request)}\n`);
    return JSON.parse(`${(await lines.next()).value}`);
  };
  const comparisons = [];
  for (const [work, call, settings, target, table] of CASES) {
    const scene = { ...settings, seed, ...(table && (await callPython({ table, seed }))) };
    const model = core.fit(scene);
    const { points: _, ...filledScene } = model.scene;
    const request = {
      call,
      scene: filledScene,
      points: model.points,
      targets: model.targets ?? model.labels,
      grid: GRID,
    };
    const comparison = { work, target, referenceMs: Infinity, coreMs: Infinity };
    for (let round = 0; round < ROUND_COUNT; round++) {
      const expected = await callPython(request);
      const [actual] = measureInterleaved([() => runCall(core, call, scene, model)], {
        minRoundCount: 1,
        budgetMs: 100,
      });
      // The folds differ, and scikit-learn's SVC stops short of the optimum on raw units.
      const tolerance = table === "salaries" ? 0.3 : call === "crossValidate" || call === "searchGrid" ? 0.04 : 0.01;
      const value = actual.result();
      assert(Math.abs(value / expected.value - 1) <= tolerance, `${work}: ${value}, but expected ${expected.value}.`);
      comparison.referenceMs = Math.min(comparison.referenceMs, expected.ms);
      comparison.coreMs = Math.min(comparison.coreMs, actual.ms);
    }
    comparisons.push(comparison);
  }
  python.stdin.end();
  printComparisons("Against native scikit-learn and numpy on one thread", comparisons);
}

/**
 * Makes the timed call, and returns a function that gives the number that scikit_learn.py gives.
 * @param {Core} core
 * @param {Call} call
 * @param {Scene} scene
 * @param {Model} model
 * @returns {() => number}
 */
function runCall(core, call, scene, { points, labels }) {
  const computeSum = (/** @type {number[]} */ values) => values.reduce((sum, value) => sum + value, 0);
  switch (call) {
    case "fit": {
      const model = core.fit(scene);
      const scorePrediction = (/** @type {number} */ value, /** @type {number} */ index) =>
        model.targets ? Math.abs(value) : Number(value === labels[index]);
      return () => computeSum(core.predict(model, points.slice(0, 200)).map(scorePrediction)) / 200;
    }
    case "crossValidate": {
      const { mean } = core.crossValidate(scene, { folds: 5 });
      return () => mean ?? Number.NaN;
    }
    case "searchGrid": {
      const { scores } = core.searchGrid(scene, GRID, { folds: 5 });
      return () => Math.max(...scores.flat().map(Number));
    }
    case "components": {
      const rows = core.components(scene, 3);
      return () => computeSum(rows.flat().map((value) => value * value));
    }
    case "spectrum": {
      const { eigenvalues } = core.spectrum(scene, points);
      return () => eigenvalues[2];
    }
  }
}
