// The core beside the textbook's methods in JavaScript.

import assert from "node:assert/strict";
import { KERNELS, NOISY, VIEW } from "./scenes.mjs";
import { measureInterleaved, printComparisons } from "./timing.mjs";

/** @import { Core, Model } from "../www/core.js" */
/** @import { Comparison } from "./timing.mjs" */

/**
 * @param {Core} core
 * @param {number} seed
 */
export async function compareWithTextbook(core, seed) {
  printComparisons("Against the textbook's method in JavaScript", [
    await compareField(core, "RBF", 100, 200, seed),
    await compareField(core, "RBF", 500, 200, seed),
    await compareField(core, "Laplacian", 100, 100, seed),
    await compareField(core, "polynomial", 100, 50, seed),
    await compareField(core, "sigmoid", 100, 10, seed),
    await compareField(core, "distance", 100, 10, seed),
    await compareField(core, "typed", 100, 10, seed),
    await compareTraining(core, "RBF", 20, seed),
    await compareTraining(core, "polynomial", 20, seed),
  ]);
}

/**
 * Each kernel gets its own copy of the module, so that the compiler can inline it, as it would in a program
 * with only that kernel.
 * @param {Model} model
 */
async function loadTextbook({ scene: { kernel = "rbf", gamma = 1, degree = 1, coef0 = 0, epochs = 0 } }) {
  /** @type {typeof import("./textbook.mjs")} */
  const textbook = await import(`./textbook.mjs?${kernel}`);
  const hyperparameters = { gamma, degree, coef0, epochs };
  return {
    computeField: textbook.computeField.bind(null, textbook.KERNELS[kernel], hyperparameters),
    trainPerceptron: textbook.trainPerceptron.bind(null, textbook.KERNELS[kernel], hyperparameters),
  };
}

/** @param {Model} model */
const countSupportVectors = (model) => model.alpha.filter((alpha) => alpha !== 0).length;

/**
 * @param {Core} core
 * @param {string} kernel
 * @param {number} minSupportCount
 * @param {number} target
 * @param {number} seed
 * @returns {Promise<Comparison>}
 */
async function compareField(core, kernel, minSupportCount, target, seed) {
  const fitModel = (/** @type {number} */ n) => core.fit({ ...KERNELS[kernel], ...NOISY, n, seed });
  let model = fitModel(minSupportCount);
  while (countSupportVectors(model) < minSupportCount) model = fitModel(Math.ceil(1.03 * model.points.length));
  const { computeField } = await loadTextbook(model);
  const [expected, actual] = measureInterleaved([() => computeField(model, VIEW), () => core.field(model, VIEW)], {
    minRoundCount: 2,
  });
  const tolerance = 1e-3 * expected.result.reduce((maximum, value) => Math.max(maximum, Math.abs(value)), 0);
  const isClose = actual.result.every((value, index) => Math.abs(value - expected.result[index]) <= tolerance);
  assert(isClose, `The ${kernel} fields differ.`);
  const work = `1024² field, ${kernel}, ${countSupportVectors(model)} support vectors`;
  return { work, target, referenceMs: expected.ms, coreMs: actual.ms };
}

/**
 * @param {Core} core
 * @param {string} kernel
 * @param {number} target
 * @param {number} seed
 * @returns {Promise<Comparison>}
 */
async function compareTraining(core, kernel, target, seed) {
  const scene = { ...KERNELS[kernel], ...NOISY, n: 2000, seed };
  const model = core.fit(scene);
  const { trainPerceptron } = await loadTextbook(model);
  const [expected, actual] = measureInterleaved([() => trainPerceptron(model), () => core.fit(scene)]);
  assert.deepEqual(actual.result.counts, [...expected.result], `The ${kernel} perceptrons differ.`);
  return { work: `Training, ${kernel}, 2,000 noisy points`, target, referenceMs: expected.ms, coreMs: actual.ms };
}
