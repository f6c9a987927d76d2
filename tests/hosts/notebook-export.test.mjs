// A notebook that is executed without a browser, and exported by nbconvert, Quarto and Jupyter Book.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/setup.mjs";
import { assertWorks } from "./figure.mjs";
import { copyExample, getScreenshotOptions, openNewPage } from "./site.mjs";
import { captureOutput, ensureCondaProgram, ensurePython } from "./tools.mjs";
import { installWheel } from "./wheel.mjs";

const FIGURE_COUNT = 9;
const SCRIPT_BYTES = statSync(join(root, "dist/kernel-trick.js")).size;
/** The exporters' own templates load these libraries from a CDN. The figures must work without them. */
const TEMPLATE_LIBRARIES = /^https:.*(mathjax|require(js|\.min\.js)|jquery|mermaid|polyfill)/i;

installWheel();

/** The page has one copy of the script, and every figure in it works offline. */
async function assertExportWorks(t, name, path, hostError) {
  assert.ok(statSync(path).size < SCRIPT_BYTES + 450_000, `${path} has ${statSync(path).size} bytes.`);
  const page = await openNewPage(t, { offline: true, hostError });
  await page.route(TEMPLATE_LIBRARIES, (route) => route.abort());
  await page.goto(pathToFileURL(path).href);
  const figures = page.locator("kernel-trick");
  assert.equal(await figures.count(), FIGURE_COUNT);
  const { scene } = await assertWorks(figures.first());
  assert.deepEqual([scene.points.length, scene.classes], [150, ["inside", "outside"]]);
  await page.screenshot(getScreenshotOptions(`export-${name}`));
  await assertWorks(figures.nth(2));
  await figures.last().scrollIntoViewIfNeeded();
  assert.ok(await figures.last().evaluate((figure) => figure.settled.then(() => figure.model.rmse < 0.05)));
}

test("nbconvert", async (t) => {
  const cwd = copyExample("jupyter", {});
  captureOutput("jupyter-nbconvert", ["--execute", "--inplace", "notes.ipynb"], { cwd });
  assert.ok(statSync(join(cwd, "notes.ipynb")).size < 1.1 * SCRIPT_BYTES + 100_000);
  captureOutput("jupyter-nbconvert", ["--to", "html", "notes.ipynb"], { cwd });
  await assertExportWorks(t, "nbconvert", join(cwd, "notes.html"));
});

test("Quarto, also when it reuses its kernel", async (t) => {
  const quarto = ensureCondaProgram("quarto", "1.9.38");
  const env = { ...process.env, QUARTO_PYTHON: join(ensurePython("requirements.txt"), "python") };
  const cwd = copyExample("jupyter", {});
  // The kernel exits by itself after this many idle seconds.
  const render = () => quarto(["render", "notes.ipynb", "--execute", "--execute-daemon", "20"], { cwd, env });
  render();
  render();
  // Its template calls RequireJS, which cannot load offline.
  await assertExportWorks(t, "quarto", join(cwd, "notes.html"), /^define is not defined/);
});

test("Jupyter Book", async (t) => {
  const cwd = copyExample("jupyter", {});
  writeFileSync(join(cwd, "_toc.yml"), "format: jb-book\nroot: notes\n");
  writeFileSync(join(cwd, "_config.yml"), "only_build_toc_files: true\nexecute:\n  execute_notebooks: force\n");
  captureOutput("jupyter-book", ["build", "."], { cwd });
  // Its template declares this constant twice.
  await assertExportWorks(t, "jupyter-book", join(cwd, "_build/html/notes.html"), /THEBE_JS_URL/);
});
