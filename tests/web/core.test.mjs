// The core as JavaScript meets it: dist/core.mjs in Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/core.mjs";

const core = await load();
const readCases = (name) => JSON.parse(readFileSync(new URL(`../reference/${name}.json`, import.meta.url), "utf8"));
const cases = { ...readCases("cases"), ...readCases("models") };
const VIEW = { left: -1, right: 1, bottom: -1, top: 1, width: 8, height: 4 };

function assertClose({ name, tolerance }, actualValues, expectedValues) {
  const [actual, expected] = [[actualValues].flat(2), [expectedValues].flat(2)];
  const maxError = tolerance * Math.max(...expected.map(Math.abs));
  assert.equal(actual.length, expected.length, name);
  assert.ok(
    expected.every((value, i) => Math.abs(actual[i] - value) <= maxError),
    `${name}: ${actual}, expected ${expected}`,
  );
}

function assertExpected(reference, actual) {
  if (reference.expect === null) assert.equal(actual, null, reference.name);
  for (const [key, expected] of Object.entries(reference.expect ?? {})) {
    const isExact = expected === null || ["counts", "mistakes", "stop", "rank", "verdict"].includes(key);
    if (isExact) assert.deepEqual(actual[key], expected, `${reference.name}: ${key}`);
    else assertClose(reference, actual[key], expected);
  }
}

test("fit and decide match numpy and scikit-learn", () => {
  for (const reference of cases.fit) {
    const model = core.fit(reference.scene);
    assertExpected(reference, model);
    assertClose(reference, core.decide(model, reference.decide.points), reference.decide.values);
  }
});

test("spectrum, margin and components match the reference", () => {
  for (const reference of cases.spectrum) assertExpected(reference, core.spectrum(reference.scene, reference.points));
  for (const reference of cases.margin) assertExpected(reference, core.margin(reference.scene));
  for (const reference of cases.components) {
    const rows = core.components(reference.scene, reference.k);
    const sign = (j) => Math.sign(rows.reduce((sum, row, i) => sum + row[j] * reference.expect[i][j], 0));
    const aligned = rows.map((row) => row.map((value, j) => value * sign(j)));
    assertClose(reference, aligned, reference.expect);
  }
});

test("regression, its variance and the eigenfunctions match the reference", () => {
  for (const reference of cases.regression) {
    const model = core.fit(reference.scene);
    const actual = { ...model, predictions: core.predict(model, model.points) };
    if (model.scene.learner === "gp") actual.variances = core.predictVariance(model, model.points);
    assertExpected({ ...reference, expect: reference.expected }, actual);
    assert.deepEqual([model.targets, model.accuracy], [reference.scene.targets, null]);
  }
  for (const reference of cases.eigenfunctions) {
    const actual = core.computeEigenfunctions(reference.scene, reference.count);
    assertExpected({ ...reference, expect: reference.expected }, actual);
  }
});

test("a stored model with many features and classes predicts as the reference does", () => {
  for (const { name, scene, expected, mismatchShare } of cases.prediction) {
    const model = JSON.parse(JSON.stringify(core.fit(scene)));
    const mismatches = core.predict(model, scene.points).filter((label, i) => label !== expected.predictions[i]);
    assert.ok(mismatches.length <= mismatchShare * scene.points.length, name);
    assert.equal(core.decide(model, scene.points)[0].length, model.models.length, name);
  }
});

test("predict keeps the sign where decide underflows, and takes more rows than a scene", () => {
  const model = core.fit({ points: [[-1], [1]], labels: [-1, 1], gamma: 1e6 });
  assert.deepEqual(core.decide(model, [[0.5]]), [0]);
  assert.deepEqual(core.predict(model, [[-0.5], [0], [0.5]]), [-1, 0, 1]);
  assert.deepEqual(core.predict(model, Array(20_001).fill([1])), Array(20_001).fill(1));
  assert.deepEqual(core.predict(model, []), []);
});

test("a list may be JSON text, as in an attribute", () => {
  const annotations = [{ text: 'a "b"\n', at: [0.1, 2] }];
  const scene = {
    points: [
      [0.1, 1e-7],
      [1 / 3, 2],
    ],
    labels: [1, -1],
    holdout: [0],
    annotations,
  };
  const texts = Object.fromEntries(Object.entries(scene).map(([key, value]) => [key, JSON.stringify(value)]));
  assert.deepEqual(core.fit(texts), core.fit(scene));
  assert.deepEqual(core.fit(texts).scene.annotations, annotations);
  assert.throws(() => core.fit({ points: "[[0],[1" }), { key: "points", message: /cut short/ });
  assert.throws(() => core.fit({ holdout: "[[0]]" }), { key: "holdout" });
});

test("a model is plain data, and its scene gives it again", () => {
  const model = core.fit({ preset: "moons", flip: 0.1, holdout: 0.3, standardize: true, shuffle: 3 });
  const copy = JSON.parse(JSON.stringify(model));
  assert.deepEqual(core.fit(copy.scene), model);
  assert.deepEqual(core.field(copy, VIEW), core.field(model, VIEW));
});

test("the field is f at the pixels' centres, from the top", () => {
  // One update at (1, 2) with the linear kernel leaves f = 1 + x₁ + 2x₂.
  const model = core.fit({ points: [Float64Array.of(1, 2)], labels: Int8Array.of(1), kernel: "linear" });
  const values = core.field(model, VIEW);
  assert.ok(values instanceof Float32Array);
  const expected = Array.from({ length: 32 }, (_, i) => 1 + ((i % 8) / 4 - 0.875) + 2 * (0.75 - (i >> 3) / 2));
  assertClose({ name: "field", tolerance: 1e-6 }, [...values], expected);
});

test("bad input names its key and its value, and the next call works", () => {
  const model = core.fit();
  const calls = [
    ["gamma", /abc/, () => core.fit({ gamma: "abc" })],
    ["gamma", /NaN/, () => core.fit({ gamma: Number.NaN })],
    ["gama", /gamma/, () => core.fit({ gama: 1 })],
    ["version", /version 2/, () => core.fit({ version: 2, future: 1 })],
    ["scene", /scene/, () => core.fit("rings")],
    ["labels", /2 points/, () => core.fit({ points: [[0], [1]], labels: [1] })],
    ["kernel", /finite/, () => core.fit({ kernel: "formula", formula: "1 / norm(x - y)" })],
    ["width", /4097/, () => core.field(model, { ...VIEW, width: 4097 })],
    ["points", /1,?00[01]/, () => core.spectrum({}, Array(1001).fill([0, 0]))],
    ["points", /points/, () => core.decide(model, [[0, "a"]])],
    ["model", /model/, () => core.decide({}, [[0, 0]])],
    ["k", /0/, () => core.components({}, 0)],
    ["points", /3 values, but must have 2/, () => core.predict(model, [[0, 0, 0]])],
    ["points", /null/, () => core.fit({ points: [[0, null]], labels: [1] })],
    ["points", /5000000/, () => core.fit({ points: Array(5001).fill(new Float64Array(1000)) })],
    ["targets", /labels and targets/, () => core.fit({ points: [[0]], labels: [1], targets: [1] })],
    ["learner", /svm/, () => core.fit({ preset: "sine", learner: "svm" })],
    ["learner", /gp/, () => core.predictVariance(model, [[0, 0]])],
    ["count", /0/, () => core.computeEigenfunctions({}, 0)],
    ["text", /text/, () => core.readTable(5)],
  ];
  for (const [key, message, call] of calls) assert.throws(call, { name: "Error", key, message });
  assert.deepEqual(core.fit(), model);
});
