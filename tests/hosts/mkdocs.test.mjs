// MkDocs Material swaps pages without loading them, and has a theme switch and shortcuts of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFollowsTheme, assertWorks } from "./figure.mjs";
import { assertProseWorks } from "./prose.mjs";
import { copyExample, createTempDirectory, getScreenshotOptions, openNewPage, serveDirectory } from "./site.mjs";
import { activatePython, captureOutput } from "./tools.mjs";

activatePython();

test("figures come and go with MkDocs Material's instant navigation", async (t) => {
  const site = createTempDirectory();
  const url = await serveDirectory(t, site);
  const cwd = copyExample("mkdocs", { "docs/kernel-trick.js": "dist/kernel-trick.js" });
  captureOutput("mkdocs", ["build", "--strict", "--site-dir", site], { cwd, env: { ...process.env, SITE_URL: url } });

  const page = await openNewPage(t);
  await page.goto(url, { waitUntil: "networkidle" });
  let loadCount = 0;
  page.on("load", () => loadCount++);
  const followLink = (name) => page.locator(".md-nav--primary").getByRole("link", { name }).click();
  const moons = page.locator("kernel-trick[preset=moons]");
  await assertWorks(moons);
  await page.screenshot(getScreenshotOptions("mkdocs-light"));

  // To Material, N means the next page. In the plot it means the next point.
  await moons.getByRole("application").press("n");
  await moons.getByText(/point 1 ·/).waitFor();

  await followLink("Spirals");
  const spirals = page.locator("kernel-trick[preset=spirals]");
  await assertWorks(spirals);
  await assertFollowsTheme(spirals, () => page.getByTitle("Switch to dark mode").click());
  await page.screenshot({ ...getScreenshotOptions("mkdocs-dark"), animations: "disabled" });

  assert.equal(page.workers().filter((worker) => worker.url().startsWith("blob:")).length, 1);
  const worker = page.workers().find((worker) => worker.url().startsWith("blob:"));
  await Promise.all([worker.waitForEvent("close"), followLink("Reading list")]);
  await page.goBack();
  await assertWorks(spirals);
  await page.goBack();
  await assertProseWorks(page, moons);
  assert.equal(loadCount, 0);
});
