// Back, Forward and reload on the stand-alone page. None of them loses the reader's work.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  APP_URL,
  clickButton,
  downloadFile,
  dragWithin,
  getAlertText,
  getFigureLocator,
  openApp,
  openUrl,
  readProperty,
  setScene,
  waitUntil,
  waitUntilSettled,
  writeTempFile,
} from "./browser.mjs";

const OWN = {
  points: [
    [0, 1],
    [2, 3],
    [4, 1],
  ],
  labels: [1, -1, 1],
  gamma: 2,
};

const readScene = (page) => readProperty(page, "scene");
const getHistoryLength = (page) => page.evaluate(() => history.length);
const getGammaSlider = (page) => page.getByRole("slider", { name: /gamma/ });

test("the page opens on the polynomial kernel, and Back returns to it", async () => {
  const page = await openUrl(APP_URL);
  assert.deepEqual([await readScene(page), page.url()], [{ kernel: "polynomial" }, APP_URL]);
  await clickButton(page, "moons");
  await page.goBack();
  assert.deepEqual([await readScene(page), page.url()], [{ kernel: "polynomial" }, APP_URL]);
});

test("a change of data is one history entry, and a drag is none", async () => {
  const page = await openApp(OWN);
  const initialLength = await getHistoryLength(page);
  await dragWithin(page, getGammaSlider(page), [0.3, 0.5], [0.7, 0.5]);
  const own = await readScene(page);
  assert.ok(own.gamma > OWN.gamma);
  await clickButton(page, "moons");
  const moons = await readScene(page);
  assert.equal(await getHistoryLength(page), initialLength + 1);

  await page.goBack();
  assert.deepEqual(await readScene(page), own);
  await page.goForward();
  assert.deepEqual(await readScene(page), moons);
  await page.reload();
  await page.goBack();
  assert.deepEqual(await readScene(page), own);
  await clickButton(page, "Reset");
  assert.deepEqual(await readScene(page), OWN);
});

test("leaving a lesson restores the reader's scene, also after Back and a reload", async () => {
  const page = await openApp(OWN);
  await page.evaluate(() => location.assign("#lesson=1&page=1"));
  await waitUntil(page, (figure) => figure.scene.page === 1);
  await page.evaluate(() => location.assign("#lesson=1&page=2"));
  await waitUntil(page, (figure) => figure.scene.page === 2);
  await page.goBack();
  await page.reload();
  assert.equal((await readScene(page)).page, 1);
  await clickButton(page, "Leave the lesson");
  assert.deepEqual(await readScene(page), OWN);
});

test("a saved HTML file returns to its own scene on Back", async () => {
  const page = await openApp(OWN);
  await clickButton(page, "Share");
  const url = writeTempFile("saved.html", await downloadFile(page, /HTML file/));
  await page.goto(url);
  await waitUntilSettled(page);
  await page.goto(`${url}#preset=xor`);
  await waitUntil(page, (figure) => figure.scene.preset === "xor");
  await page.goBack();
  assert.deepEqual(await readScene(page), { version: 1, ...OWN });
});

test("a typo survives clicks and a reload", async () => {
  const page = await openApp({ kernel: "formula", formula: "x.y" });
  const input = page.getByRole("textbox", { name: /Formula/ });
  await input.fill("(x.y + 1");
  await clickButton(page, "moons");
  await page.reload();
  assert.notEqual(await getAlertText(page), "");
  assert.deepEqual([await input.inputValue(), (await readScene(page)).formula], ["(x.y + 1", "x.y"]);
});

for (const [pointCount, featureCount] of [
  [20_000, 2],
  [2000, 100],
]) {
  test(`${pointCount} points of ${featureCount} full-precision features survive a reload and Back`, async () => {
    const page = await openApp();
    const getChecksum = () =>
      getFigureLocator(page).evaluate(async (figure) => {
        await figure.settled;
        return figure.scene.points?.flat().reduce((sum, value, index) => sum + value * index);
      });
    await getFigureLocator(page).evaluate(
      (figure, [length, featureCount]) => {
        const points = Array.from({ length }, () => Array.from({ length: featureCount }, () => Math.random() * 1e-7));
        const labels = points.map((_, index) => (index < 10 ? -1 : 1));
        figure.scene = { points, labels, kernel: "linear", epochs: 1, panels: ["boundary"] };
      },
      [pointCount, featureCount],
    );
    const expected = await getChecksum();
    assert.ok(expected > 0 && page.url().length < 2 ** 20);
    await page.reload();
    assert.equal(await getChecksum(), expected);
    await setScene(page, { preset: "xor" });
    await page.goBack();
    assert.equal(await getChecksum(), expected);
  });
}

test("a URL that stands for an oversized scene says so in another browser", async () => {
  assert.match(await getAlertText(await openApp("too-large-for-a-link")), /too large for a link/);
});

test("the URL catches up once the browser's rate limit lifts", async () => {
  const before = () => {
    const { replaceState } = history;
    history.replaceState = (...args) => {
      if (window.isLimited) throw new DOMException("Too many calls", "SecurityError");
      replaceState.apply(history, args);
    };
  };
  const page = await openApp(OWN, { before });
  await page.evaluate(() => Object.assign(window, { isLimited: true }) && 0);
  await getGammaSlider(page).press("ArrowRight");
  const link = await readProperty(page, "link");
  assert.ok(!page.url().endsWith(link));
  await page.evaluate(() => delete window.isLimited);
  await page.waitForURL((url) => url.hash === `#${link}`);
});
