// renderSvg and the command that wraps it. Neither has a DOM.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { renderSvg } from "../../dist/render.mjs";

const COMMAND = join(import.meta.dirname, "../../dist/command.mjs");
const cwd = mkdtempSync(join(tmpdir(), "kernel-trick-"));
after(() => rmSync(cwd, { recursive: true }));

const runCommand = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: "utf8" });
const listTexts = (svg) => [...svg.matchAll(/<text[^>]*>(.*?)<\/text>/g)].map(([, text]) => text);
const listCircles = (svg) => [...svg.matchAll(/<circle cx="(.*?)" cy="(.*?)"/g)].map(([, x, y]) => [+x, +y]);
const BARE = ["title", "legend", "axes", "shading", "support"];

test("points, the boundary and an annotation are where the scene puts them", async () => {
  const scene = {
    points: [
      [-1, 1],
      [1, 1],
    ],
    labels: [-1, 1],
    kernel: "linear",
    learner: "svm",
    zoom: [-2, 2, -2, 2],
  };
  const annotations = [{ text: "<b>&", at: [1, -1] }];
  // The picture has 8 pixels of padding, so the plot is 400 pixels wide and a unit is 100.
  const svg = await renderSvg({ ...scene, annotations, hide: [...BARE, "margins"] }, { width: 416 });
  assert.deepEqual(listCircles(svg), [
    [100, 100],
    [300, 300],
  ]);
  assert.deepEqual(listTexts(svg), ["&#60;b&#62;&#38;"]);
  const boundary = / d="M(.+?)"/.exec(svg)[1].split(" ").map(Number);
  assert.ok(
    boundary.every((value, index) => index % 2 === 1 || Math.abs(value - 200) < 0.1),
    `${boundary}`,
  );
});

test("every panel with a plot has the requested size, and marks of its own", async () => {
  const scene = { preset: "moons", n: 40, holdout: 0.3, kernel: "polynomial" };
  for (const panel of ["boundary", "lift", "gram", "cost", "steps", "weights", "scores", "sweep", "grid"]) {
    const learner = panel === "steps" ? "perceptron" : "svm";
    const svg = await renderSvg({ ...scene, learner }, { panel, width: 500, height: 380 });
    assert.match(svg, /^<svg [^>]*width="500" height="380"/, panel);
    assert.doesNotMatch(svg.replace(/base64,[^"]*/g, ""), /NaN|undefined|Infinity/, panel);
    assert.ok(svg.match(/<(rect|circle|polygon|path|text) /g).length > 20, panel);
  }
});

test("a comparison has a title and a score for each change, on shared axes, over one legend", async () => {
  const compare = [
    "points=[[0,0],[1,1]]&labels=[-1,1]",
    "points=[[0,0],[9,9]]&labels=[-1,1]",
    "preset=rings&kernel=linear",
  ];
  const svg = await renderSvg({ compare });
  const texts = listTexts(svg);
  assert.ok(texts.includes("rings, linear kernel"));
  assert.deepEqual(
    texts.filter((text) => text.includes("correct")),
    ["100% correct", "100% correct", "54% correct (not converged)"],
  );
  assert.equal(texts.filter((text) => text === "+1").length, 1);
  const [first, second] = listCircles(await renderSvg({ compare: compare.slice(0, 2), hide: BARE }));
  assert.deepEqual(first, second);
});

test("bad input is rejected with its key", async () => {
  await assert.rejects(renderSvg({ gamma: -1 }), { key: "gamma" });
  await assert.rejects(renderSvg("n=3000&learner=gp"), /2,?000/);
  await assert.rejects(renderSvg({}, { panel: "toString" }), { key: "panel" });
  await assert.rejects(renderSvg({}, { width: 4097 }), { key: "width" });
  await assert.rejects(renderSvg({ compare: ["c=1", "c=2", "c=3"] }, { width: 120 }), { key: "width" });
});

test("the command takes link syntax, a whole link or a file", async () => {
  const expected = `${await renderSvg({ preset: "xor" }, { panel: "gram" })}\n`;
  writeFileSync(join(cwd, "scene.json"), '{"preset": "xor"}');
  assert.equal(runCommand("render", "scene.json", "--panel", "gram", "--output", "figure.svg").status, 0);
  assert.equal(readFileSync(join(cwd, "figure.svg"), "utf8"), expected);
  assert.equal(runCommand("render", "file:///notes/index.html#preset=xor", "--panel=gram").stdout, expected);
});

test("the command names what is wrong, fails, and writes nothing", () => {
  for (const [args, expectedStatus, expectedMessage] of [
    [["render", "gama=1"], 1, /gama/],
    [["render", "missing.json"], 1, /Cannot read the scene file “missing.json”/],
    [["render", "n=9", "--width", "wide"], 2, /--width is “wide”/],
    [["draw", "n=9"], 2, /Unknown command “draw”.*Usage/s],
  ]) {
    const { status, stderr } = runCommand(...args, "--output", "failed.svg");
    assert.equal(status, expectedStatus, stderr);
    assert.match(stderr, expectedMessage);
  }
  assert.equal(existsSync(join(cwd, "failed.svg")), false);
});
