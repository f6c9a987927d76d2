// The core beside libsvm-js, which is LIBSVM compiled to WebAssembly.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { generateGridPoints, NOISY, VIEW } from "./scenes.mjs";
import { measureInterleaved, printComparisons } from "./timing.mjs";

/** @import { Core, Model, Scene } from "../www/core.js" */
/** @import { Comparison } from "./timing.mjs" */
/** @typedef {{ train(points: number[][], labels: number[]): void, predict(points: number[][]): number[], free(): void }} Svm */
/** @typedef {new (options: object) => Svm} SvmClass */

/**
 * @param {Core} core
 * @param {number} seed
 */
export async function compareWithLibsvm(core, seed) {
  const Svm = await loadLibsvm();
  const frames = [200, 2000].flatMap((n) => compareFrame(core, Svm, n, seed));
  printComparisons("Against libsvm-js", [...frames, compareTraining(core, Svm, seed)]);
}

/** @returns {Promise<SvmClass>} */
async function loadLibsvm() {
  // Given this function, it tries to fetch a file path as a URL, and logs an error before it recovers.
  const { instantiateStreaming } = WebAssembly;
  Object.assign(WebAssembly, { instantiateStreaming: undefined });
  const Svm = await createRequire(import.meta.url)("libsvm-js/wasm");
  Object.assign(WebAssembly, { instantiateStreaming });
  return Svm;
}

/**
 * Trains libsvm-js with the model's kernel, C and tolerance, and classifies `testPoints`.
 * @param {SvmClass} Svm
 * @param {Model} model
 * @param {number[][]} testPoints
 */
function classifyPoints(Svm, { scene, points, labels }, testPoints) {
  const svm = new Svm({ gamma: scene.gamma, cost: scene.c, tolerance: 1e-3, quiet: true });
  svm.train(points, labels);
  const classes = svm.predict(testPoints);
  svm.free();
  return classes;
}

/**
 * A whole frame: a 250² grid for libsvm-js, as in its demo, and 1024² for the core.
 * @param {Core} core
 * @param {SvmClass} Svm
 * @param {number} n
 * @param {number} seed
 * @returns {Comparison[]}
 */
function compareFrame(core, Svm, n, seed) {
  const [scene, grid] = [{ ...NOISY, n, seed }, generateGridPoints(250)];
  const model = core.fit({ ...scene, learner: "svm" });
  const drawFrame = (/** @type {Scene["learner"]} */ learner) => core.field(core.fit({ ...scene, learner }), VIEW);
  const [expected, ...frames] = measureInterleaved([
    () => classifyPoints(Svm, model, grid),
    () => drawFrame("perceptron"),
    () => drawFrame("svm"),
  ]);
  const isClose = core.decide(model, grid).every((score, index) => score * expected.result[index] > -0.01);
  assert(isClose, "The SVMs differ by more than their tolerance explains.");
  return ["perceptron", "SVM"].map((learner, index) => {
    const work = `Fit and draw, ${learner}, ${n.toLocaleString("en")} noisy points`;
    return { work, target: 10, referenceMs: expected.ms, coreMs: frames[index].ms };
  });
}

/**
 * Training alone. `compareFrame` has checked that the two agree on this scene.
 * @param {Core} core
 * @param {SvmClass} Svm
 * @param {number} seed
 * @returns {Comparison}
 */
function compareTraining(core, Svm, seed) {
  const fitModel = () => core.fit({ ...NOISY, n: 2000, seed, learner: "svm" });
  const model = fitModel();
  const [reference, actual] = measureInterleaved([() => classifyPoints(Svm, model, []), fitModel]);
  return { work: "Training, SVM, 2,000 noisy points", target: 2, referenceMs: reference.ms, coreMs: actual.ms };
}
