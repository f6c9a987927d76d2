// The whole figure in Chromium, on a laptop's screen at twice the pixel density.

import { launchChromium } from "../scripts/chromium.mjs";
import { cycleScenes, measureDrag, measureInterruptionTime, measureSettleTime } from "./probes.mjs";
import { formatNumber, printTable } from "./timing.mjs";

/** @typedef {import("../www/core.js").Scene} Scene */
/** @typedef {import("playwright-core").Page} Page */

const SIZES = [20, 200, 2000, 20_000];
const NOISY = { flip: 0.05 };
const GAMMA = { slider: "gamma" };
const COEF0 = { slider: "coef0" };

/** Each drag with its scene, and the fraction of frames to aim for. @type {[string, Scene, import("./probes.mjs").Gesture, number][]} */
const DRAGS = [
  ["γ, default scene", {}, GAMMA, 95],
  ["RBF γ, noisy", NOISY, { ...GAMMA, range: [0, 1] }, 95],
  ["Laplacian γ, noisy", { ...NOISY, kernel: "laplacian" }, { ...GAMMA, range: [0, 1] }, 95],
  ["polynomial γ, noisy", { ...NOISY, kernel: "polynomial" }, { ...GAMMA, range: [0, 1] }, 95],
  ["polynomial coef0, noisy", { ...NOISY, kernel: "polynomial" }, COEF0, 95],
  ["linear coef0, noisy", { ...NOISY, kernel: "linear" }, COEF0, 95],
  ["sigmoid γ, noisy", { ...NOISY, kernel: "sigmoid" }, GAMMA, 95],
  ["sigmoid coef0, noisy", { ...NOISY, kernel: "sigmoid" }, COEF0, 95],
  ["γ, 2,000 noisy points", { ...NOISY, n: 2000 }, GAMMA, 75],
  ["γ, 1-D Gaussian process", { preset: "sine", learner: "gp" }, GAMMA, 95],
  ["a point", { section: "points", zoom: [-1.2, 1.2, -1.2, 1.2] }, {}, 95],
  ["the scrubber", { ...NOISY, section: "steps" }, { slider: "Visit" }, 95],
  ["turning the 3-D view", { lift: "space" }, { panel: "lift" }, 95],
  ["γ, with the 3-D view", { lift: "space" }, { ...GAMMA, panel: "lift" }, 95],
];

/** @type {Record<string, Scene>} */
const SCENES = {
  "first screen, RBF": {},
  linear: { kernel: "linear" },
  polynomial: { kernel: "polynomial" },
  Laplacian: { kernel: "laplacian" },
  sigmoid: { kernel: "sigmoid" },
  distance: { kernel: "distance" },
  formula: { kernel: "formula", formula: "1 / (1 + 4 norm(x - y)^2)" },
  averaged: { learner: "averaged" },
  SVM: { learner: "svm" },
  "Gaussian process": { learner: "gp" },
  "3-D lift": { lift: "space" },
  "Gram matrix": { gram: "matrix" },
  points: { section: "points" },
  steps: { section: "steps" },
  bound: { section: "bound" },
  confusion: { section: "confusion", holdout: 0.3 },
  sweep: { section: "sweep", holdout: 0.3 },
  proof: { section: "proof" },
  phi: { section: "phi", phi: "(x1, x2)" },
  refute: { section: "refute" },
};

/** A script that records each wasm memory that the page or a worker creates. */
function buildMemoryTrackingScript() {
  const hook = `{ const { Instance } = WebAssembly;
    WebAssembly.Instance = function (...args) {
      const instance = new Instance(...args);
      self.wasmMemory = instance.exports.memory;
      return instance;
    }; }`;
  return `${hook} self.Blob = class extends Blob {
    constructor(parts, options) { super(options?.type === "text/javascript" ? [${JSON.stringify(hook)}, ...parts] : parts, options); }
  };`;
}

/**
 * In megabytes: the wasm memories, which never shrink and so show their peak, and the page's heap.
 * @param {Page} page
 */
async function measureMemory(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  let bytes = (await session.send("Runtime.getHeapUsage")).usedSize;
  const size = "wasmMemory.buffer.byteLength";
  bytes += Number(await page.evaluate(size));
  for (const worker of page.workers()) bytes += Number(await worker.evaluate(size));
  return formatNumber(bytes / 1e6);
}

/**
 * @param {number} seed
 * @param {RegExp} [filter] Selects rows by name.
 */
export async function benchElement(seed, filter = /./) {
  const browser = await launchChromium();
  /**
   * @template T
   * @param {(element: import("playwright-core").Locator, page: Page) => Promise<T>} measure
   */
  async function runOnNewPage(measure, deviceScaleFactor = 2) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, deviceScaleFactor });
    await page.addInitScript(buildMemoryTrackingScript());
    await page.goto(new URL("../dist/index.html", import.meta.url).href);
    await page.locator("kernel-trick").evaluate(measureSettleTime, {});
    return measure(page.locator("kernel-trick"), page).finally(() => page.close());
  }

  const drags = [];
  for (const [name, scene, gesture, target] of DRAGS.filter(([name]) => filter.test(`drag ${name}`))) {
    /** The median of three drags. @param {number} density */
    const measureAtDensity = (density) =>
      runOnNewPage(async (element) => {
        const runs = [];
        while (runs.length < 3) {
          await element.evaluate(measureSettleTime, { ...scene, seed });
          runs.push(await element.evaluate(measureDrag, gesture));
        }
        return runs.sort((a, b) => a.rate - b.rate)[1];
      }, density);
    const [dense, plain] = [await measureAtDensity(2), await measureAtDensity(1)];
    const fractions = [dense.rate, target / 100, dense.exactFraction, plain.rate];
    drags.push([name, ...fractions.map((fraction) => `${Math.round(100 * fraction)}%`)]);
  }
  printTable("Frames with a new picture", ["Drag", "At density 2", "Target", "Of those, exact", "At density 1"], drags);

  for (const [data, noise] of Object.entries({ clean: {}, noisy: NOISY })) {
    const rows = [];
    for (const [name, scene] of Object.entries(SCENES).filter(([name]) => filter.test(`${data} ${name}`))) {
      const cells = await runOnNewPage(async (element, page) => {
        const times = [];
        for (const n of SIZES) times.push(await element.evaluate(measureSettleTime, { ...scene, ...noise, n, seed }));
        return [...times.map((ms) => (typeof ms === "number" ? formatNumber(ms) : ms)), await measureMemory(page)];
      });
      rows.push([name, ...cells]);
    }
    const columns = ["Scene", ...SIZES.map((n) => `${formatNumber(n)} points`), "Memory, MB"];
    printTable(`Milliseconds until the element has settled, on ${data} rings`, columns, rows);
  }

  if (filter.test("scale")) {
    const rows = await runOnNewPage(async (element, page) => {
      await element.evaluate(cycleScenes, 1000);
      const initialMemory = await measureMemory(page);
      await element.evaluate(cycleScenes, 9000);
      return [
        ["Memory after 1,000 and 10,000 changes of scene", `${initialMemory} and ${await measureMemory(page)} MB`],
        [
          "A change during training on 20,000 points",
          `${formatNumber(await element.evaluate(measureInterruptionTime))} ms`,
        ],
      ];
    });
    printTable("Scale", ["Work", "Result"], rows);
  }
  await browser.close();
}
