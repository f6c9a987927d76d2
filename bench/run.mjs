// `npm run bench`: every benchmark, or those named after `--`. SEED in the environment repeats a run.

import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { benchElement } from "./element.mjs";
import { measureFirstPicture } from "./first-picture.mjs";
import { compareWithLibsvm } from "./libsvm-comparison.mjs";
import { measureScaling } from "./scaling.mjs";
import { compareWithScikitLearn } from "./scikit-learn-comparison.mjs";
import { compareWithTextbook } from "./textbook-comparison.mjs";

/** @type {Record<string, (core: import("../www/core.js").Core, seed: number) => Promise<void>>} */
const BENCHMARKS = {
  textbook: compareWithTextbook,
  libsvm: compareWithLibsvm,
  "scikit-learn": compareWithScikitLearn,
  scaling: measureScaling,
  drags: (_, seed) => benchElement(seed, /^drag /),
  element: (_, seed) => benchElement(seed, /^(clean|noisy|scale)/),
  "first-picture": measureFirstPicture,
};

const { positionals } = parseArgs({ allowPositionals: true });
const unknownName = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknownName)
  throw new Error(`There is no benchmark ${unknownName}; expected ${Object.keys(BENCHMARKS).join(", ")}.`);

const seed = Number(process.env.SEED ?? randomInt(1e6));
const core = await (await import(new URL("../dist/core.mjs", import.meta.url).href)).load();
console.log(`Node ${process.versions.node}, seed ${seed}. Each time is the best of several.`);
for (const name of positionals.length ? positionals : Object.keys(BENCHMARKS)) await BENCHMARKS[name](core, seed);
