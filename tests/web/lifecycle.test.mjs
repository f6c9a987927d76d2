// The element's members before it has loaded, while it is detached, in another document, and beside a slow figure.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  clickButton,
  core,
  getFigureLocator,
  getText,
  openNotes,
  openUrl,
  readProperty,
  SCRIPT_URL,
  writeTempFile,
} from "./browser.mjs";

const SCRIPT_TAG = `<script src="${SCRIPT_URL}"></script>`;

test("the scripts are ASCII, so the README's two lines work in a file with no charset", async () => {
  for (const name of ["kernel-trick.js", "kernel-trick.mjs", "core.mjs"]) {
    assert.equal(
      readFileSync(new URL(name, SCRIPT_URL)).findIndex((byte) => byte > 127),
      -1,
      name,
    );
  }
  const page = await openUrl(writeTempFile("bare.html", `${SCRIPT_TAG}<kernel-trick></kernel-trick>`));
  assert.match(await getText(page), /γ/);
});

test("`link`, `toMarkup` and `open` work before the core has loaded, and `link` before the script has", async () => {
  const page = await openUrl(
    writeTempFile(
      "early.html",
      `<kernel-trick id="early"></kernel-trick><script>early.link = "preset=xor";</script>${SCRIPT_TAG}
      <kernel-trick id="opened"></kernel-trick><kernel-trick id="read" gamma="8"></kernel-trick>
      <script>opened.open("x,label\\n1,a\\n2,b"); window.texts = [read.link, read.toMarkup()];</script>`,
    ),
  );
  const expectedTexts = ["version=1&gamma=8", '<kernel-trick version="1" gamma="8"></kernel-trick>'];
  assert.deepEqual(await page.evaluate(() => window.texts), expectedTexts);
  assert.deepEqual(await readProperty(page, "scene"), { preset: "xor" });
  await page.waitForFunction(() => document.getElementById("opened").scene.points?.length === 2);
});

test("a detached element settles and exports, and its errors are Errors", async () => {
  const page = await openNotes("<kernel-trick></kernel-trick>");
  const actual = await page.evaluate(async () => {
    const figure = Object.assign(document.createElement("kernel-trick"), { scene: { preset: "xor", n: 20 } });
    await figure.settled;
    const csv = await (await figure.export("csv")).text();
    const { width } = await createImageBitmap(await figure.export("png"));
    const { counts } = figure.model;
    figure.scene = { kernel: "formula", formula: "x.y", n: 20 };
    const error = await figure.export("svg", "nothing").catch((error) => error);
    const figureCount = document.querySelectorAll("kernel-trick").length;
    return {
      counts,
      lineCount: csv.trim().split("\n").length,
      isWide: width > 200,
      isError: error instanceof Error,
      figureCount,
    };
  });
  const { counts } = core.fit({ preset: "xor", n: 20 });
  assert.deepEqual(actual, { counts, lineCount: 21, isWide: true, isError: true, figureCount: 1 });
});

test("an element that moves to another document keeps its styles, and responds", async () => {
  const page = await openNotes('<kernel-trick></kernel-trick><iframe width="1000" height="700"></iframe>');
  await page.evaluate(() => frames[0].document.body.append(document.querySelector("kernel-trick")));
  const figure = page.frameLocator("iframe").locator("kernel-trick");
  await figure.getByRole("button", { name: "moons" }).click();
  const actual = await figure.evaluate(async (figure) => {
    await figure.settled;
    const canvas = figure.shadowRoot.querySelector("[part=boundary]");
    return [figure.model.scene.preset, getComputedStyle(figure).display, canvas.width === canvas.clientWidth];
  });
  assert.deepEqual(actual, ["moons", "block", true]);
});

test("`scene-change` fires for every change, and `change` only for the reader's", async () => {
  const page = await openNotes("<kernel-trick></kernel-trick>");
  await getFigureLocator(page).evaluate(async (figure) => {
    window.events = [];
    for (const type of ["change", "scene-change"]) {
      document.addEventListener(type, () => window.events.push(`${type} ${figure.scene.preset}`));
    }
    figure.scene = { preset: "xor" };
    figure.scene = { preset: "invalid" };
    figure.setAttribute("preset", "blobs");
  });
  await clickButton(page, "moons");
  const expected = ["scene-change xor", "scene-change blobs", "change moons", "scene-change moons"];
  assert.deepEqual(await page.evaluate(() => window.events), expected);
});

test("a slow figure does not delay another", async () => {
  const slow =
    '<kernel-trick id="slow" n="20000" flip="0.3" kernel="sigmoid" epochs="1000" panels="boundary"></kernel-trick>';
  const page = await openNotes(`<kernel-trick panels="boundary"></kernel-trick>${slow}`);
  assert.deepEqual((await readProperty(page, "model")).counts, core.fit({}).counts);
  await page.locator("#slow").getByRole("progressbar").waitFor();
  await clickButton(page, "moons");
  assert.equal(await page.locator("#slow").evaluate((figure) => figure.model), undefined);
});

test("a change of pixel density repaints the canvases", async () => {
  const page = await openNotes("<kernel-trick></kernel-trick>");
  const session = await page.context().newCDPSession(page);
  for (const deviceScaleFactor of [2, 1.5]) {
    await session.send("Emulation.setDeviceMetricsOverride", {
      ...page.viewportSize(),
      deviceScaleFactor,
      mobile: false,
    });
    // Emulation alone does not evaluate media queries again, as a real change of screen does.
    await page.emulateMedia({ contrast: deviceScaleFactor === 2 ? "more" : "no-preference" });
    await page.waitForFunction((density) => {
      const canvas = document.querySelector("kernel-trick").shadowRoot.querySelector("[part=boundary]");
      return Math.abs(canvas.width / canvas.clientWidth - density) < 0.01;
    }, deviceScaleFactor);
  }
});
