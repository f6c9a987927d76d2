// Hand-written pages: from a file, in a sandboxed frame, and under a content security policy.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFollowsTheme, assertWorks } from "./figure.mjs";
import { assertProseWorks } from "./prose.mjs";
import { copyExample, getScreenshotOptions, openNewPage, serveDirectory } from "./site.mjs";

test("a page opened from a file works offline, in either theme", async (t) => {
  const page = await openNewPage(t, { offline: true });
  await page.goto(pathToFileURL(join(copyExample("html"), "index.html")).href);
  const figure = page.locator("#moons");
  await assertWorks(figure);
  assert.equal(page.workers().length, 1);
  await page.locator("#xor").locator(".status", { hasText: "100% correct" }).first().waitFor();
  await page.screenshot({ ...getScreenshotOptions("html-light"), fullPage: true });
  await assertFollowsTheme(figure, () => page.emulateMedia({ colorScheme: "dark" }));
  await page.screenshot({ ...getScreenshotOptions("html-dark"), fullPage: true });
});

test("the stand-alone page works in a sandboxed frame, and can save a file", async (t) => {
  const page = await openNewPage(t);
  await page.goto(await serveDirectory(t, copyExample("iframe", { "kernel-trick.html": "dist/index.html" })));
  const frame = page.frameLocator("iframe");
  const figure = frame.locator("kernel-trick");
  assert.equal(await figure.evaluate(() => origin), "null");
  assert.equal((await assertWorks(figure)).scene.preset, "moons");
  await page.screenshot(getScreenshotOptions("iframe-light"));
  await assertFollowsTheme(figure, () => page.emulateMedia({ colorScheme: "dark" }));
  await page.screenshot(getScreenshotOptions("iframe-dark"));

  await frame.getByRole("button", { name: "Share" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    frame.getByText("Save kernel-trick.js").click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /customElements\.define/);
});

/** Opens the example with part of its policy replaced, and lists the directives that are then violated. */
async function openUnderPolicy(t, removed, added = "") {
  const directory = copyExample("csp");
  const file = join(directory, "index.html");
  writeFileSync(file, readFileSync(file, "utf8").replace(removed, added));
  const page = await openNewPage(t);
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.effectiveDirective));
  });
  await page.goto(await serveDirectory(t, directory));
  return { page, figure: page.locator("kernel-trick"), violations: () => page.evaluate(() => window.violations) };
}

test("no panel breaks a strict content security policy", async (t) => {
  const { page, figure, violations } = await openUnderPolicy(t, "");
  await assertWorks(figure);
  await assertProseWorks(page, figure);
  await page.screenshot(getScreenshotOptions("csp"));
  await figure.evaluate((figure) => {
    const panels =
      "boundary,lift,gram,points,table,steps,bound,confusion,sweep,proof,phi,refute,weights,grid,scores,cost";
    figure.scene = { panels, kernel: "polynomial", n: 30, holdout: 0.2, sweep: "degree" };
    return figure.settled;
  });
  assert.equal(await figure.locator(".panel").count(), 16);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(await violations(), []);
});

test("where the policy blocks the worker, the page's own thread does the work", async (t) => {
  const { page, figure, violations } = await openUnderPolicy(t, "; worker-src blob:");
  await assertWorks(figure);
  assert.equal(page.workers().length, 0);
  assert.deepEqual(await violations(), ["worker-src"]);
});

test("under Trusted Types, allowing lit-html is enough", async (t) => {
  const policy = "; require-trusted-types-for 'script'; trusted-types lit-html";
  const { figure } = await openUnderPolicy(t, "; worker-src blob:", policy);
  await assertWorks(figure);
});

test("where the policy blocks WebAssembly, the figure says so", async (t) => {
  const { page, figure } = await openUnderPolicy(t, "'wasm-unsafe-eval'");
  await figure.evaluate((figure) => figure.settled);
  assert.match(await figure.getByRole("alert").innerText(), /needs WebAssembly.*does not allow/);
  await page.screenshot(getScreenshotOptions("csp-no-wasm"));
});
