// What the browser tests share: one Chromium a file, pages of the built files, and ways to inspect a figure.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { load } from "../../dist/core.mjs";
import { launchChromium } from "../../scripts/chromium.mjs";

export const core = await load();
export const APP_URL = new URL("../../dist/index.html", import.meta.url).href;
export const SCRIPT_URL = new URL("../../dist/kernel-trick.js", import.meta.url).href;
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const THREE_POINTS = { points: [[-1], [0], [1]], labels: [1, -1, 1], kernel: "polynomial" };

const browser = await launchChromium();
const tempDirectory = mkdtempSync(join(tmpdir(), "kernel-trick-"));
const problems = [];
let tempFileCount = 0;

// Every test also fails on a console error, or on any request that leaves the machine.
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(problems.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(tempDirectory, { recursive: true });
});

export async function openUrl(url, { before, ...options } = {}) {
  const context = await browser.newContext({
    ...LAPTOP,
    // Transitions would add half a second to every change of data.
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || problems.push(request.url()));
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

export function toLink(scene) {
  const encode = (value) => encodeURIComponent(typeof value === "string" ? value : JSON.stringify(value));
  return Object.entries(scene)
    .map(([key, value]) => `${key}=${encode(value)}`)
    .join("&");
}

/** The stand-alone page, on a scene or a link's text. */
export async function openApp(scene = {}, options = {}) {
  const page = await openUrl(`${APP_URL}#${typeof scene === "string" ? scene : toLink(scene)}`, options);
  await waitUntilSettled(page);
  return page;
}

export function writeTempFile(name, content) {
  const path = join(tempDirectory, `${++tempFileCount}-${name}`);
  writeFileSync(path, content);
  return pathToFileURL(path).href;
}

/** An author's own page, with the one script tag. */
export async function openNotes(body, options = {}) {
  const head = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>Notes</title><script src="${SCRIPT_URL}"></script>`;
  const page = await openUrl(writeTempFile("notes.html", head + body), options);
  await waitUntilSettled(page);
  return page;
}

export const getFigureLocator = (page) => page.locator("kernel-trick").first();
export const waitUntilSettled = (page) => getFigureLocator(page).evaluate((figure) => figure.settled);

/** A property of the figure, once it has settled. */
export function readProperty(page, property) {
  return getFigureLocator(page).evaluate(async (figure, property) => {
    await figure.settled;
    return figure[property];
  }, property);
}

export function setScene(page, scene) {
  return getFigureLocator(page).evaluate((figure, scene) => Object.assign(figure, { scene }).settled, scene);
}

export async function getText(page, selector = ".figure") {
  await waitUntilSettled(page);
  return (await getFigureLocator(page).locator(selector).first().innerText()).replace(/\s+/g, " ").trim();
}

/** The text of every error, whether it is beside its control or over the plots. */
export async function getAlertText(page) {
  await waitUntilSettled(page);
  const texts = await getFigureLocator(page).locator("[role=alert]").allInnerTexts();
  return texts.join(" ").replace(/\s+/g, " ").trim();
}

/** The text of a panel or tool, by its name in `panels`. */
export const getPanelText = (page, name) => getText(page, `[data-panel=${name}]`);

/** Opens a tool by its label in the Tools list. */
export async function openTool(page, label) {
  await clickButton(page, "Tools");
  await clickButton(page, label);
}

export async function listToolLabels(page) {
  await clickButton(page, "Tools");
  const labels = await page
    .locator(".tool-list button")
    .evaluateAll((buttons) => buttons.map((button) => button.textContent));
  await clickButton(page, "Tools");
  return labels;
}

/** The rules that axe finds violated, each with its first element. */
export async function findAxeViolations(page) {
  await waitUntilSettled(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"], preload: false }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export async function clickButton(page, name) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await waitUntilSettled(page);
}

export async function fillInput(page, name, text) {
  await page.getByLabel(name, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
  await waitUntilSettled(page);
}

/** Drags between two positions in an element, each given as fractions of its width and height. */
export async function dragWithin(page, locator, from, to) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 8 });
  await page.mouse.up();
  await waitUntilSettled(page);
}

/** A fingerprint of a canvas's pixels, and how many of them are painted. */
export async function getCanvasFingerprint(page, selector = "[part=boundary]") {
  await waitUntilSettled(page);
  return page
    .locator(selector)
    .first()
    .evaluate((canvas) => {
      const pixels = new Int32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      const hash = pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + pixel + (hash >>> 7)) | 0, 0);
      return { hash, painted: pixels.reduce((count, pixel) => count + (pixel !== 0), 0) };
    });
}

/** The file that a click saves. */
export async function downloadFile(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), clickButton(page, name)]);
  return readFileSync(await download.path());
}

/** Drops a file on the figure. */
export async function dropFile(page, name, content) {
  await getFigureLocator(page).evaluate(
    (figure, [name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, composed: true, cancelable: true });
      figure.shadowRoot.querySelector("[part=boundary]").dispatchEvent(event);
    },
    [name, [...Buffer.from(content)]],
  );
}

/** Waits for a condition on the figure, for changes that start in their own time. */
export async function waitUntil(page, condition, argument) {
  await page.waitForFunction(`(${condition})(document.querySelector("kernel-trick"), ${JSON.stringify(argument)})`);
  await waitUntilSettled(page);
}
