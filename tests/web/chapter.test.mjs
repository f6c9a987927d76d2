// The example chapter as the site publishes it, the Compare tool, and the page's first picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  APP_URL,
  clickButton,
  core,
  fillInput,
  findAxeViolations,
  getAlertText,
  LAPTOP,
  openApp,
  openTool,
  openUrl,
  PHONE,
  readProperty,
  waitUntilSettled,
  writeTempFile,
} from "./browser.mjs";

const CHAPTER_URL = new URL("chapter/index.html", APP_URL).href;
const formatPercent = (fraction) => `${Math.round(fraction * 1000) / 10}%`;
const readScene = (figure) => figure.evaluate((figure) => figure.settled.then(() => figure.scene));

async function typeValue(locator, text) {
  await locator.focus();
  await locator.page().keyboard.type(`${text}\n`);
}

test("the chapter scrolls, compares and checks, with no script of its own", async () => {
  const page = await openUrl(CHAPTER_URL);
  assert.deepEqual(await page.evaluate(() => [...document.scripts].map((script) => script.getAttribute("src"))), [
    "../kernel-trick.js",
  ]);

  const steps = page.locator("kt-step");
  await steps.nth(2).evaluate((step) => scrollBy(0, step.getBoundingClientRect().top - 300));
  await steps.nth(2).getByText("3", { exact: true }).waitFor();
  const { y, height } = await page.locator("#line").boundingBox();
  assert.ok(y >= 0 && y + height <= LAPTOP.viewport.height);
  await typeValue(steps.nth(3).locator("[name=c]"), 0.03);
  await page.locator("[name=soft-margin][done]").waitFor();

  const comparison = page.locator("#widths");
  const { compare, ...scene } = await readScene(comparison);
  const models = [0.1, 1, 300].map((gamma) => core.fit({ ...scene, gamma }));
  const expected = models.map(
    (model) => `${formatPercent(model.accuracy)} correct, ${formatPercent(model.holdoutAccuracy)} held out`,
  );
  assert.deepEqual(await comparison.locator("[part=status]").allInnerTexts(), expected);
  const [stiff, best, overfitted] = models.map((model) => model.holdoutAccuracy);
  assert.ok(best > stiff && stiff > overfitted && models[2].accuracy === 1);
  const svg = await comparison.evaluate(async (figure) => (await figure.export("svg")).text());
  for (const text of ["γ = 0.1", "γ = 300", expected[2]]) assert.ok(svg.includes(`>${text}<`), text);
  await page.getByRole("button", { name: "γ = 1", exact: true }).click();

  await typeValue(page.locator("main > p > [name=gamma]"), 2);
  await typeValue(page.locator("main > p > [name=c]:not([for])"), 100);
  await page.locator("[name=sparse-spirals][done]").waitFor();
  assert.equal(await page.locator("kt-check:not([done])").count(), 0);
  const annotated = await page.locator("#spirals").evaluate(async (figure) => (await figure.export("svg")).text());
  assert.match(annotated, />two arms wind/);
  assert.deepEqual(await findAxeViolations(page), []);
});

test("the Compare tool varies one key, keeps rejected text, and gives the three panels back", async () => {
  const page = await openApp({ preset: "moons", learner: "svm" });
  const readTitles = () => page.locator(".compared-plot > [part=title]").allInnerTexts();
  await openTool(page, "Compare");
  await clickButton(page, "C");
  assert.deepEqual(await readTitles(), ["C = 0.1", "C = 1", "C = 10"]);
  await fillInput(page, "Values to compare", "5, x");
  assert.match(await getAlertText(page), /c is “x”/);
  assert.equal(await page.getByLabel("Values to compare").inputValue(), "5, x");
  await fillInput(page, "Values to compare", "5, 50");
  assert.deepEqual(await readTitles(), ["C = 5", "C = 50"]);
  await clickButton(page, "Stop comparing");
  assert.deepEqual(await readProperty(page, "plots"), ["boundary", "lift", "gram"]);
});

test("the first picture arrives before the scripts, and is where the live figure will be", async () => {
  const html = readFileSync(new URL(APP_URL), "utf8");
  const prefix = html.slice(0, html.indexOf('<script id="figure-script"'));
  // At 1.6 Mbit/s, this many bytes take 0.3 s.
  assert.ok(gzipSync(prefix).length < 60_000);
  // Opening its shadow root lets the test measure it.
  const prefixUrl = writeTempFile("index.html", prefix.replace('shadowrootmode="closed"', 'shadowrootmode="open"'));
  for (const device of [LAPTOP, PHONE]) {
    const measure = (root) =>
      Promise.all(
        [".square", ".control-bar"].map(async (selector) => {
          const elements = await root.locator(`${selector}:visible`).all();
          return Promise.all(elements.map((element) => element.boundingBox()));
        }),
      );
    const picture = (await openUrl(prefixUrl, device)).locator("#first-picture");
    assert.ok((await picture.locator(".light-copy [data-panel=boundary] .plot :is(circle, polygon)").count()) >= 200);
    const live = await openUrl(APP_URL, device);
    await waitUntilSettled(live);
    assert.deepEqual(await measure(picture), await measure(live.locator("kernel-trick")));
    assert.equal(await live.locator("#first-picture").count(), 0);
  }
});
