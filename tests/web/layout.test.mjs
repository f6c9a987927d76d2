// The three panels, the rail and the sliders share the screen in every state.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  getFigureLocator,
  getPanelText,
  LAPTOP,
  listToolLabels,
  openApp,
  openNotes,
  openTool,
  PHONE,
  readProperty,
  setScene,
  waitUntilSettled,
} from "./browser.mjs";

const PLOTS = ["boundary", "lift", "gram"].map((name) => `canvas[part~=${name}]`);
const POLYNOMIAL = { kernel: "polynomial" };

/** Each plot is a square of at least `minSide`, and nothing covers or clips it or any slider. */
async function assertAllInView(page, minSide, message) {
  await waitUntilSettled(page);
  const boxes = await getFigureLocator(page).evaluate(({ shadowRoot }, selector) => {
    return [...shadowRoot.querySelectorAll(selector)].map((element) => {
      const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
      const owner = element.closest(".panel, .slider");
      const corners = [left + 4, right - 4].flatMap((x) =>
        [top + 4, bottom - 4].map((y) => shadowRoot.elementFromPoint(x, y)),
      );
      return {
        name: element.part.value || element.ariaLabel,
        width,
        height,
        isInView: corners.every((hit) => owner.contains(hit)),
      };
    });
  }, `${PLOTS}, .control-bar [type=range]`);
  assert.ok(boxes.length > PLOTS.length, message);
  assert.deepEqual(
    boxes.filter(({ isInView }) => !isInView),
    [],
    message,
  );
  for (const { name, width, height } of boxes.slice(0, PLOTS.length)) {
    assert.ok(Math.abs(width - height) <= 1 && width >= minSide, `${message}: ${name} is ${width} × ${height}`);
  }
  const overflow = await page.evaluate(() => [
    document.body.scrollWidth - innerWidth,
    document.body.scrollHeight - innerHeight,
  ]);
  assert.deepEqual(overflow, [0, 0], message);
}

const SCREENS = [
  { name: "a laptop", options: LAPTOP, minSide: 270 },
  { name: "a laptop in Present", options: LAPTOP, minSide: 240, isPresenting: true },
  { name: "a phone", options: { ...PHONE, deviceScaleFactor: 1 }, minSide: 60 },
];

for (const { name, options, minSide, isPresenting } of SCREENS) {
  test(`the three panels and the sliders are in view on ${name}, in 3-D and with any tool`, async () => {
    const page = await openApp(POLYNOMIAL, options);
    if (isPresenting) await clickButton(page, "Present");
    for (const scene of [{ lift: "space" }, { learner: "svm" }, { preset: "sine", learner: "svr" }, {}]) {
      await setScene(page, { ...POLYNOMIAL, ...scene });
      await assertAllInView(page, minSide, JSON.stringify(scene));
    }
    for (const label of await listToolLabels(page)) {
      await openTool(page, label);
      await assertAllInView(page, minSide, label);
      const overflow = await page.locator(".rail-content").evaluate((rail) => rail.scrollWidth - rail.clientWidth);
      assert.equal(overflow, 0, label);
    }
  });
}

test("a larger screen gets larger plots", async () => {
  const page = await openApp(POLYNOMIAL);
  await assertAllInView(page, 380, "1366 × 768");
  await page.setViewportSize({ width: 1920, height: 1080 });
  await assertAllInView(page, 540, "1920 × 1080");
});

test("on a phone, a tap swaps a small plot with the large one, and the sheet can be enlarged", async () => {
  const page = await openApp(POLYNOMIAL, PHONE);
  const getWidths = () => Promise.all(PLOTS.map(async (plot) => (await page.locator(plot).boundingBox()).width));
  const [large, small] = await getWidths();
  assert.ok(large > 280 && small < 120);
  await page.locator("[data-panel=gram] .enlarge").tap();
  await waitUntilSettled(page);
  assert.deepEqual(await getWidths(), [small, small, large]);

  await openTool(page, "Learner");
  const getSheetHeight = async () => (await page.locator(".rail").boundingBox()).height;
  const initialHeight = await getSheetHeight();
  await clickButton(page, "Enlarge the sheet");
  assert.ok((await getSheetHeight()) > 1.4 * initialHeight);
  await assertAllInView(page, 60, "enlarged sheet");
});

test("links with drawer and section open their tool, and closing it removes both keys", async () => {
  const expectedTools = {
    "drawer=data": "generator",
    "drawer=training": "learner",
    "drawer=features": "proof",
    "drawer=data&section=sweep": "sweep",
    "section=table": "table",
  };
  const page = await openApp();
  for (const [link, tool] of Object.entries(expectedTools)) {
    await getFigureLocator(page).evaluate((figure, link) => Object.assign(figure, { link }).settled, link);
    assert.equal(await page.locator(".rail .panel").getAttribute("data-panel"), tool);
    await clickButton(page, "Close the tool");
    assert.deepEqual(await readProperty(page, "scene"), {});
    assert.ok(await page.locator(".rail").isHidden());
  }
});

test("hide removes each of its parts, and only that part", async () => {
  const page = await openNotes(`<kernel-trick panels="boundary" learner="svm"></kernel-trick>`);
  const getPicture = () => page.locator(PLOTS[0]).evaluate((canvas) => canvas.toDataURL());
  const fullPicture = await getPicture();
  for (const name of ["axes", "shading", "boundary", "support", "margins"]) {
    await setScene(page, { panels: ["boundary"], learner: "svm", hide: [name] });
    assert.notEqual(await getPicture(), fullPicture, name);
  }
  const parts = ["title", "formula", "legend", "status"];
  for (const name of parts) {
    await setScene(page, { panels: ["boundary"], learner: "svm", hide: [name] });
    for (const part of parts) {
      const text = (await page.locator(`[part~=${part}]`).allTextContents()).join("");
      assert.equal(text.trim() === "", part === name, `${part} with hide=${name}`);
    }
  }
  await setScene(page, { panels: ["boundary"], controls: "none", hide: [...parts, "caption"] });
  assert.equal(await getPanelText(page, "boundary"), "");
});

test("an author styles the parts, and fills the caption and rail slots", async () => {
  const page = await openNotes(`<style>kernel-trick::part(title) { color: rgb(1, 2, 3) }</style>
    <kernel-trick><p slot="caption">Figure 1.</p><aside slot="rail">Notes</aside></kernel-trick>`);
  const color = await page
    .locator("[part=title]")
    .first()
    .evaluate((title) => getComputedStyle(title).color);
  assert.equal(color, "rgb(1, 2, 3)");
  const [plot, caption, notes] = await Promise.all(
    [PLOTS[2], "[slot=caption]", "aside"].map((selector) => page.locator(selector).boundingBox()),
  );
  assert.ok(caption.y > plot.y + plot.height && notes.x > plot.x + plot.width);
});

test("a render in which nothing changed touches neither the DOM nor a canvas", async () => {
  const page = await openApp({ ...POLYNOMIAL, drawer: "training" });
  const changes = await getFigureLocator(page).evaluate(async (figure) => {
    const changes = [];
    const observer = new MutationObserver((records) =>
      changes.push(
        ...records.map(({ target, attributeName }) => `${attributeName} of ${target.nodeName}.${target.className}`),
      ),
    );
    observer.observe(figure.shadowRoot, { subtree: true, childList: true, attributes: true, characterData: true });
    CanvasRenderingContext2D.prototype.save = () => changes.push("paint");
    dispatchEvent(new Event("resize"));
    await figure.settled;
    return changes;
  });
  assert.deepEqual(changes, []);
});
