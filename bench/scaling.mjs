// Every kernel, learner and call of the core, from 20 to 20,000 points.

import { generateGridPoints, KERNELS, NOISY, VIEW } from "./scenes.mjs";
import { formatNumber, measureInterleaved, printTable } from "./timing.mjs";

/** @import { Core, Model, Scene } from "../www/core.js" */

const SIZES = [20, 200, 2000, 20000];
/** With these kernels each mistake costs a row of K, and 60 epochs on 20,000 points take minutes. */
const ROW_KERNELS = ["sigmoid", "distance", "typed"];
const REFUSED = "–";

/**
 * @param {Core} core
 * @param {number} seed
 */
export async function measureScaling(core, seed) {
  const sizes = SIZES.map((n) => `${n.toLocaleString("en")} points`);
  printTable(
    "Training time on noisy points, ms",
    ["Kernel", "Epochs", ...sizes.slice(2), "Ratio"],
    measureGrowth(core, seed),
  );
  printTable("Fit + 1024² field, noisy points, ms", ["Kernel", "Learner", ...sizes], measureLearners(core, seed));
  printTable("The other calls, noisy points, ms", ["Call", "Kernel", ...sizes], measureCalls(core, seed));
  console.log("\nA dash is a scene that the call refuses. A star is one epoch of the perceptron, not up to 60.");
}

/**
 * @param {Core} core
 * @param {number} seed
 */
function* measureGrowth(core, seed) {
  for (const [name, kernel] of Object.entries(KERNELS)) {
    const epochs = ROW_KERNELS.includes(name) ? 4 : 60;
    const [small, large] = [2000, 20000].map(
      (n) => measureTask(() => core.fit({ ...NOISY, ...kernel, n, epochs, seed })).ms,
    );
    yield [name, epochs, ...[small, large, large / small].map(formatNumber)];
  }
}

/**
 * @param {Core} core
 * @param {number} seed
 */
function* measureLearners(core, seed) {
  for (const [name, kernel] of Object.entries(KERNELS)) {
    for (const learner of /** @type {const} */ (["perceptron", "svm", "gp", "svr"])) {
      /** @type {Scene} */
      const data = learner === "svr" ? { preset: "hills", noise: 0.1 } : NOISY;
      const cells = SIZES.map((n) => {
        const isOneEpoch = n > 2000 && ROW_KERNELS.includes(name) && learner === "perceptron";
        return formatUnlessRefused(() => {
          const fit = measureTask(() =>
            core.fit({ ...data, ...kernel, learner, n, seed, epochs: isOneEpoch ? 1 : 60 }),
          );
          const field = measureTask(() => core.field(fit.result, VIEW));
          return `${formatNumber(fit.ms)}${isOneEpoch ? "\\*" : ""} + ${formatNumber(field.ms)}`;
        });
      });
      if (cells.some((cell) => cell !== REFUSED)) yield [name, learner, ...cells];
    }
  }
}

/**
 * @param {Core} core
 * @param {number} seed
 */
function* measureCalls(core, seed) {
  const grid = generateGridPoints(32);
  /** @type {Record<string, (model: Model) => unknown>} */
  const calls = {
    "decide, 1,024 points": (model) => core.decide(model, grid),
    "predict, 1,024 points": (model) => core.predict(model, grid),
    spectrum: ({ scene, points }) => core.spectrum(scene, points),
    "components, 3": ({ scene }) => core.components(scene, 3),
    "computeEigenfunctions, 8": ({ scene }) => core.computeEigenfunctions(scene, 8),
    refute: ({ scene }) => core.refute(scene),
    margin: ({ scene }) => core.margin(scene),
  };
  const fitModels = (/** @type {Scene} */ kernel) =>
    SIZES.map((n) => core.fit({ ...NOISY, ...kernel, n, seed, epochs: 1 }));
  for (const name of ["RBF", "typed"]) {
    const models = fitModels(KERNELS[name]);
    for (const [label, call] of Object.entries(calls)) {
      yield [
        label,
        name,
        ...models.map((model) => formatUnlessRefused(() => formatNumber(measureTask(() => call(model)).ms))),
      ];
    }
  }
  const texts = fitModels({}).map(({ points, labels }) => points.map((point, i) => `${point},${labels[i]}`).join("\n"));
  yield ["readTable", "", ...texts.map((text) => formatNumber(measureTask(() => core.readTable(text)).ms))];
}

/**
 * @template Result
 * @param {() => Result} task
 */
const measureTask = (task) => measureInterleaved([task], { minRoundCount: 1, budgetMs: 100 })[0];

/** @param {() => string} formatCell */
function formatUnlessRefused(formatCell) {
  try {
    return formatCell();
  } catch (error) {
    const isRefusal =
      error instanceof Error && "key" in error && ["kernel", "learner", "points"].includes(`${error.key}`);
    if (isRefusal) return REFUSED;
    throw error;
  }
}
