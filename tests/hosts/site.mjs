// Directories, servers and browser tabs that last as long as one test.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { launchChromium } from "../../scripts/chromium.mjs";
import { root } from "../../scripts/setup.mjs";

/** An empty directory outside the checkout. */
export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "kernel-trick-"));
  process.once("exit", () => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** A copy of an example, with the files that its reader is told to add: `{ to: from }`. */
export function copyExample(name, additions = { "kernel-trick.js": "dist/kernel-trick.js" }) {
  const directory = createTempDirectory();
  cpSync(join(root, "examples", name), directory, { recursive: true });
  for (const [to, from] of Object.entries(additions))
    cpSync(join(root, from), join(directory, to), { recursive: true });
  return directory;
}

/** Serves a directory to this machine alone, and gives its url. */
export async function serveDirectory(t, directory) {
  const server = await esbuild.context({});
  t.after(() => server.dispose());
  const { port } = await server.serve({ servedir: directory, host: "127.0.0.1", port: 0 });
  return `http://127.0.0.1:${port}/`;
}

/** A tab in Chromium. The test fails if the page throws, or asks another machine for anything. */
export async function openNewPage(t, { hostError, ...options } = {}) {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(60_000);
  const errors = [];
  // `hostError` matches an error that the host's own template throws, with or without a figure.
  page.on("pageerror", (error) => hostError?.test(error.message) || errors.push(error.stack || error.message));
  await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => {
    errors.push(`A request for ${route.request().url()}`);
    return route.abort();
  });
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** Where a screenshot goes. They are for people to look at; no test compares them. */
export function getScreenshotOptions(name) {
  return { path: join(root, "build/screenshots", `${name}.png`) };
}
