// Scenes at the limits: each ends with a right picture or a message, in every panel.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  core,
  getAlertText,
  getCanvasFingerprint,
  getFigureLocator,
  getText,
  openApp,
  readProperty,
  setScene,
  toLink,
} from "./browser.mjs";
import { assertShadingMatchesPredictions } from "./shading.mjs";

const panels = "boundary lift gram points steps bound confusion proof phi refute".split(" ");
const buildPoints = (...points) => ({ points, labels: points.map((_, i) => (i % 2 ? -1 : 1)) });
const buildFormula = (formula) => ({ kernel: "formula", formula });

const EXTREME_SCENES = [
  { ...buildPoints([1, 99999], [2, 99999]), kernel: "polynomial" },
  { ...buildPoints([100, 200], [300, 150], [250, 900]), kernel: "polynomial", degree: 7, gamma: 4000 },
  { ...buildPoints([1e12, -1e12], [9e11, 1e12]), kernel: "polynomial", degree: 20 },
  { kernel: "sigmoid", gamma: 4, coef0: 0 },
  { gamma: 1e-12 },
  { gamma: 1e6 },
  buildPoints(),
  buildPoints([3, 4]),
  { ...buildPoints([0], [1], [2]), labels: [1, 1, 1] },
  { ...buildPoints([5, 5], [5, 5], [5, 5]), standardize: true },
  buildPoints([0, 1], [1, 3], [2, 5], [3, 7]),
  buildPoints([1e12, 0], [1e12 - 1, 1e-300]),
  buildFormula("1 / (x1 - y1)"),
  buildFormula("exp(1000 x.y)"),
  buildFormula("log(x.y)"),
];

function tryFit(scene) {
  try {
    return { model: core.fit(scene) };
  } catch (error) {
    return { error };
  }
}

for (const learner of ["perceptron", "averaged", "svm", "gp"]) {
  test(`extreme scenes, with the learner ${learner}`, async () => {
    const page = await openApp();
    for (const extreme of EXTREME_SCENES) {
      for (const view of [{}, { lift: "space", gram: "matrix", panels: ["boundary", "lift", "gram", "sweep"] }]) {
        const scene = { ...extreme, learner, panels, phi: "(x1, x2)", ...view };
        const [{ model, error }, name] = [tryFit(scene), toLink(scene)];
        await setScene(page, scene);
        assert.doesNotMatch(await getText(page), /NaN|undefined|Infinity|Computing|Searching/, name);
        if (error) {
          assert.ok((await getAlertText(page)).includes(error.message), name);
          continue;
        }
        assert.deepEqual([await readProperty(page, "model"), await getAlertText(page)], [model, ""], name);
        assert.ok((await getCanvasFingerprint(page, "[part=gram]")).painted > 0 || model.points.length === 0, name);
      }
      const scene = { ...extreme, learner };
      const { model } = tryFit(scene);
      if (!model) continue;
      // The shading may be blank only where f is 0 to within rounding, and then no point is predicted either.
      const shadedFraction = await assertShadingMatchesPredictions(page, scene, toLink(scene));
      const hasPrediction = core.predict(model, model.points).some((label) => label !== 0);
      assert.ok(
        hasPrediction ? shadedFraction > 0.9 : shadedFraction === 0,
        `${shadedFraction} shaded: ${toLink(scene)}`,
      );
    }
  });
}

/** Each key's last value inside its limits and the first outside, at both ends. */
const LIMITS = {
  n: [2, 1, 20_000, 20_001],
  noise: [0, -0.001, 1, 1.001],
  flip: [0, -0.001, 0.5, 0.501],
  seed: [0, -1, 2 ** 32 - 1, 2 ** 32],
  holdout: [0, -0.001, 0.9, 0.901],
  gamma: [1e-12, 0.99e-12, 1e6, 1e6 + 1],
  degree: [1, 0, 20, 21],
  coef0: [-1e6, -1e6 - 1, 1e6, 1e6 + 1],
  epochs: [1, 0, 10_000, 10_001],
  shuffle: [0, -1, 2 ** 32 - 1, 2 ** 32],
  step: [0, -1, 2 ** 32 - 1, 2 ** 32],
  c: [1e-6, 0.99e-6, 1e9, 1e9 + 1],
  ridge: [1e-9, 0.99e-9, 1e6, 1e6 + 1],
  version: [1, 0, 1, 2],
  formula: [
    `${"(".repeat(64)}1${")".repeat(64)}`,
    `${"(".repeat(65)}1${")".repeat(65)}`,
    "1".padEnd(1000),
    "1".padEnd(1001),
  ],
};

test("every limit holds by attribute, link, file and call", async () => {
  const page = await openApp();
  const routes = {
    attribute: (figure, [key, value]) => figure.setAttribute(key, value),
    link: (figure, [key, value]) => void Object.assign(figure, { link: `panels=confusion&${key}=${value}` }),
    file: (figure, [key, value]) =>
      figure.open(new File([JSON.stringify({ panels: ["confusion"], [key]: value })], "a.json")),
  };
  for (const [key, values] of Object.entries(LIMITS)) {
    for (const [k, value] of values.entries()) {
      const isInside = k % 2 === 0;
      const { error } = tryFit({ [key]: value });
      assert.equal(error?.key, isInside ? undefined : key, `${key} = ${value}`);
      for (const [route, applyValue] of Object.entries(routes)) {
        await setScene(page, { panels: ["confusion"] });
        await getFigureLocator(page).evaluate(applyValue, [key, value]);
        const name = `${key} = ${value}, by ${route}`;
        assert.equal((await readProperty(page, "scene"))[key], isInside ? value : undefined, name);
        assert.match(await getAlertText(page), isInside ? /^$/ : new RegExp(key), name);
      }
    }
  }
});
