// The npm package, installed outside the checkout.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { renderSvg } from "../../dist/render.mjs";
import { root } from "../../scripts/setup.mjs";
import { assertWorks, core } from "./figure.mjs";
import { copyExample, createTempDirectory, openNewPage, serveDirectory } from "./site.mjs";
import { createGitSnapshot, sharedTargetEnv } from "./snapshot.mjs";
import { captureOutput } from "./tools.mjs";

const packed = createTempDirectory();
// dist/ is built already. The install from git is what tries `prepare`.
captureOutput("npm", ["pack", "--ignore-scripts", "--pack-destination", packed], { cwd: root });
const tarball = join(packed, readdirSync(packed)[0]);

function installPackage(source, cwd = createTempDirectory()) {
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  captureOutput("npm", ["install", "--allow-git=root", source], { cwd, env: sharedTargetEnv });
  return cwd;
}

function assertCoreRuns(cwd) {
  const script = `import { load } from "kernel-trick/core";
    console.log(JSON.stringify((await load()).fit({ preset: "spirals" }).counts));`;
  const stdout = captureOutput(process.execPath, ["--input-type=module"], { cwd, input: script });
  assert.deepEqual(JSON.parse(stdout), core.fit({ preset: "spirals" }).counts);
}

async function assertCommandRuns(cwd) {
  const args = ["render", "preset=xor", "--panel", "boundary", "--output", "figure.svg"];
  captureOutput(join(cwd, "node_modules/.bin/kernel-trick"), args, { cwd });
  assert.equal(readFileSync(join(cwd, "figure.svg"), "utf8").trim(), await renderSvg({ preset: "xor" }));
}

async function assertScriptTagWorks(t, cwd) {
  const file = join(cwd, "page.html");
  const script = '<script src="node_modules/kernel-trick/dist/kernel-trick.js"></script>';
  // With no charset, as in the README.
  writeFileSync(file, `<!doctype html>${script}<kernel-trick></kernel-trick>`);
  const page = await openNewPage(t);
  await page.goto(pathToFileURL(file).href);
  await assertWorks(page.locator("kernel-trick"));
}

test("the tarball works in Node and from a script tag, and brings no other package", async (t) => {
  const cwd = installPackage(tarball);
  assert.deepEqual(readdirSync(join(cwd, "node_modules")), [".bin", ".package-lock.json", "kernel-trick"]);
  assertCoreRuns(cwd);
  await assertScriptTagWorks(t, cwd);
});

test("the tarball's command and its render export draw the same picture", () => {
  const cwd = installPackage(tarball);
  captureOutput("npx", ["--no-install", "kernel-trick", "render", "preset=xor", "--output", "figure.svg"], { cwd });
  const script = `import { renderSvg } from "kernel-trick/render"; console.log(await renderSvg({ preset: "xor" }));`;
  const expected = captureOutput(process.execPath, ["--input-type=module"], { cwd, input: script }).trim();
  assert.match(expected, /^<svg .*<polygon /);
  assert.equal(readFileSync(join(cwd, "figure.svg"), "utf8").trim(), expected);
});

test("the tarball works in a Vite app", async (t) => {
  const cwd = installPackage(tarball, copyExample("vite", {}));
  await build({ root: cwd, logLevel: "warn" });
  const page = await openNewPage(t);
  await page.goto(await serveDirectory(t, join(cwd, "dist")));
  const { scene } = await assertWorks(page.locator("kernel-trick"));
  const updates = core.fit(scene).counts.reduce((sum, count) => sum + count);
  await page.getByText(`The perceptron made ${updates} mistakes.`).waitFor();
});

test("the declarations check a consumer's code, in a browser and in Node", () => {
  const cwd = installPackage(tarball, copyExample("vite", {}));
  cpSync(join(root, "tests/hosts/consumer"), cwd, { recursive: true });
  const tsc = (...args) =>
    captureOutput(join(root, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "--target", "es2022", ...args], {
      cwd,
    });
  tsc("--module", "preserve", "--lib", "es2022,dom", "main.ts", "element.ts");
  tsc("--module", "nodenext", "--lib", "es2022", "core.ts");
});

test("an install from a git URL builds the package", async (t) => {
  const cwd = installPackage(`git+${createGitSnapshot()}`);
  assertCoreRuns(cwd);
  await assertCommandRuns(cwd);
  await assertScriptTagWorks(t, cwd);
});
