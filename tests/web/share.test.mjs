// The Share menu, and the links and files that releases have saved.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as browser from "./browser.mjs";

const {
  getAlertText,
  dropFile,
  openApp,
  openNotes,
  clickButton,
  readProperty,
  downloadFile,
  writeTempFile,
  getText,
  waitUntil,
  openUrl,
} = browser;

const SAVED = new URL("../saved/", import.meta.url);
const ATTACK = `<img src=x onerror="console.error(1)"></script>&amp;`;
const SCENE = {
  kernel: "polynomial",
  gamma: 1 / 3,
  axes: [ATTACK, "=1+1"],
  classes: ["a+b & c=%20", "é\n😀"],
  source: `${ATTACK}\nimport os`,
  points: [
    [0.1 + 0.2, 1e-300],
    [-1, 2],
  ],
  labels: [1, -1],
};

async function copied(page, name) {
  await clickButton(page, name);
  return page.getByLabel("The copied text").inputValue();
}

async function sceneOf(page) {
  const { version: _, ...scene } = await readProperty(page, "scene");
  return scene;
}

test("the link, the snippet, the HTML file and the JSON each carry the scene whole", async () => {
  const page = await openApp(SCENE);
  await clickButton(page, "Share");
  assert.equal(await page.locator("#menu .primary").innerText(), "Save as one HTML file");

  const link = await copied(page, "Copy the link");
  assert.deepEqual(await sceneOf(await openUrl(link)), SCENE);
  const framed = await openUrl(writeTempFile("frame.html", await copied(page, "Copy an iframe")));
  assert.deepEqual(await sceneOf(framed.frameLocator("iframe")), SCENE);
  const script = writeTempFile("kernel-trick.js", await downloadFile(page, "Save kernel-trick.js"));
  const snippet = (await copied(page, "Copy the snippet")).replace("kernel-trick.js", script);
  assert.deepEqual(
    await sceneOf(await openUrl(writeTempFile("snippet.html", `<meta charset="utf-8">${snippet}`))),
    SCENE,
  );
  assert.deepEqual(
    await sceneOf(await openUrl(writeTempFile("one.html", await downloadFile(page, "Save as one HTML file")))),
    SCENE,
  );

  const other = await openApp();
  await dropFile(other, "scene.json", await downloadFile(page, "Scene as JSON"));
  await waitUntil(other, (figure) => figure.scene.points);
  assert.deepEqual(await sceneOf(other), SCENE);
});

test("names stay text in the page, the SVG, the CSV and the script", async () => {
  const page = await openApp({ ...SCENE, classes: [ATTACK, "@b"], section: "points" });
  assert.ok((await getText(page, "[part=legend]")).includes(ATTACK));
  assert.equal(await page.locator("img").count(), 0);
  await clickButton(page, "Share");
  const svg = await openUrl(writeTempFile("plot.svg", await downloadFile(page, "boundary SVG")));
  assert.ok((await svg.locator("text").allTextContents()).includes(ATTACK));
  assert.equal(await svg.locator("img, script, image, parsererror").count(), 0);
  assert.match((await downloadFile(page, "Points as CSV")).toString(), /,"'=1\+1",label/);
  const lines = (await downloadFile(page, "numpy script")).toString().split("\n");
  const quoting = lines.filter((line) => /onerror|import os/.test(line));
  assert.deepEqual(
    quoting.map((line) => line[0]),
    ["#"],
  );
});

test("each plot's vector picture looks like its PNG", async () => {
  const page = await openNotes(`<kernel-trick preset="moons" panels="boundary,lift,gram,steps,sweep"></kernel-trick>`);
  const differences = await browser.getFigureLocator(page).evaluate(async (figure) => {
    const pixels = async (format, plot) => {
      const image = Object.assign(new Image(), { src: URL.createObjectURL(await figure.export(format, plot)) });
      await image.decode();
      const context = new OffscreenCanvas(400, 300).getContext("2d");
      // Blurred, so that half a pixel's difference in a thin line does not count.
      context.filter = "blur(3px)";
      context.drawImage(image, 0, 0, 400, 300);
      return context.getImageData(10, 10, 380, 280).data;
    };
    const found = {};
    for (const plot of figure.plots) {
      const [png, svg] = [await pixels("png", plot), await pixels("svg", plot)];
      const distance = (other) => png.reduce((sum, value, i) => sum + Math.abs(value - other(i)), 0);
      found[plot] = distance((i) => svg[i]) / distance(() => 255);
    }
    return found;
  });
  assert.deepEqual(Object.keys(differences), ["boundary", "lift", "gram", "steps", "sweep"]);
  for (const [plot, share] of Object.entries(differences)) assert.ok(share < 0.2, `${plot}: ${share}`);
});

test("saved links and files open whole, and give the counts that they gave", async () => {
  const text = (name) => readFileSync(new URL(name, SAVED), "utf8").trim();
  const counts = JSON.parse(text("counts.json"));
  const names = readdirSync(SAVED).flatMap((name) => /^(.*)\.link$/.exec(name)?.[1] ?? []);
  assert.deepEqual(names, Object.keys(counts));
  for (const name of names) {
    const [linked, dropped] = [await openApp(text(`${name}.link`)), await openApp()];
    await dropFile(dropped, `${name}.json`, text(`${name}.json`));
    await waitUntil(dropped, (figure) => figure.scene.version);
    for (const page of [linked, dropped]) {
      assert.deepEqual(
        [await readProperty(page, "scene"), await getAlertText(page)],
        [JSON.parse(text(`${name}.json`)), ""],
      );
      assert.deepEqual((await readProperty(page, "model")).counts, counts[name]);
    }
  }
});
