// A reader who does anything at all. In the environment, ROUNDS multiplies the length, and SEED varies the actions.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  core,
  dragWithin,
  dropFile,
  getAlertText,
  getCanvasFingerprint,
  getFigureLocator,
  getText,
  openApp,
  openNotes,
  readProperty,
  setScene,
  toLink,
  waitUntil,
  waitUntilSettled,
} from "./browser.mjs";
import { FEATURE_SCENES } from "./feature-scenes.mjs";
import { createRandom, performRandomActions } from "./random-actions.mjs";

const ROUND_COUNT = Number(process.env.ROUNDS ?? 1);
const SEED = Number(process.env.SEED ?? 1);
const ACTIONS_PER_BURST = 15;
const OPTIONS = { reducedMotion: "reduce" };

const getRandom = createRandom(SEED);
const pick = (list) => list[Math.floor(getRandom() * list.length)];
const performBurst = (page) => performRandomActions(page, Math.floor(getRandom() * 2 ** 24), ACTIONS_PER_BURST);
const readScene = (page) => readProperty(page, "scene");
const repeat = (list) => Array.from({ length: ROUND_COUNT }, () => list).flat();

/** The model of `scene`, or undefined if the core rejects it. */
function tryFit(scene) {
  try {
    return core.fit(scene);
  } catch (error) {
    if (!error.key) throw error;
  }
}

test("the feature scenes use every key, learner and tool", async () => {
  const page = await openApp();
  const keys = await getFigureLocator(page).evaluate((figure) => figure.constructor.observedAttributes);
  const unusedKeys = keys.filter((key) => !FEATURE_SCENES.some((scene) => key in scene));
  // The lessons have tests of their own below.
  assert.deepEqual(unusedKeys, ["lesson", "page"]);
  for (const key of ["learner", "section"]) {
    await setScene(page, { [key]: "?" });
    const allowed = (await getAlertText(page)).split(/must be(?: one of)?:? /)[1].match(/\w+/g);
    const used = new Set(["or", ...FEATURE_SCENES.map((scene) => core.fit(scene).scene[key])]);
    assert.deepEqual(
      allowed.filter((value) => !used.has(value)),
      [],
    );
  }
});

test("after random actions on any scene, the screen is that of a fresh figure, and the model is fit(scene)", async () => {
  const [page, fresh] = [await openApp({}, OPTIONS), await openApp({}, OPTIONS)];
  let comparedCount = 0;
  for (const initialScene of repeat(FEATURE_SCENES)) {
    await setScene(page, initialScene);
    assert.equal(await getAlertText(page), "", toLink(initialScene));
    const log = await performBurst(page);
    const plot = page.locator("[part=boundary]").first();
    if (await plot.isVisible()) await dragWithin(page, plot, [getRandom(), 0.5], [0.5, getRandom()]);
    await page.mouse.move(0, 0);

    const scene = await readScene(page);
    const context = `${toLink(initialScene)}\n${log.join("; ")}\n${(await readProperty(page, "link")).slice(0, 600)}`;
    assert.doesNotMatch(await getText(page), /undefined|NaN|\[object/, context);
    const expectedModel = tryFit(scene);
    if (expectedModel) {
      await setScene(fresh, scene);
      assert.deepEqual(await readProperty(page, "model"), expectedModel, context);
      assert.deepEqual(await getCanvasFingerprint(page), await getCanvasFingerprint(fresh), context);
      const getCaptions = (each) => each.locator(".square-panel .caption").allTextContents();
      assert.deepEqual(await getCaptions(page), await getCaptions(fresh), context);
      comparedCount++;
    } else assert.notEqual(await getAlertText(page), "", context);
    const discardButton = page.getByRole("button", { name: "Discard" }).first();
    while (await discardButton.isVisible()) await clickButton(page, "Discard");
  }
  assert.ok(comparedCount > 0.75 * ROUND_COUNT * FEATURE_SCENES.length);
});

async function importTable(page, name) {
  const rows = Array.from({ length: 12 }, (_, index) => `${getRandom()},${getRandom()},${"ab"[index % 2]}`);
  await dropFile(page, name, `x,y,label\n${rows.join("\n")}`);
  await waitUntil(page, (figure, name) => figure.scene.source?.startsWith(name), name);
}

async function openLink(page, link) {
  await page.evaluate(
    (link) =>
      new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        location.hash = link;
      }),
    link,
  );
}

/** Each leaves the scene as it is. */
const INTERRUPTIONS = {
  reload: (page) => page.reload(),
  async invalidFile(page) {
    await dropFile(page, pick(["bad.csv", "bad.json"]), pick(["{", "{}", "\0\0\0"]));
    await page.getByRole("alert").filter({ hasText: /\w/ }).first().waitFor();
  },
  async invalidLink(page) {
    await openLink(page, pick(["gamma=-1", "gama=2", "points=[[1"]));
    await page.goBack();
  },
  async typo(page) {
    const { section, drawer } = await readScene(page);
    await getFigureLocator(page).evaluate((figure) => figure.setAttribute("section", "phi"));
    const input = page.locator("[data-panel=phi]").getByRole("textbox");
    await input.fill("(x1, x2 +");
    await page.reload();
    assert.equal(await input.inputValue(), "(x1, x2 +");
    await getFigureLocator(page).evaluate(
      (figure, keys) => Object.assign(figure, { scene: { ...figure.scene, ...keys } }).settled,
      { section, drawer },
    );
  },
  async lesson(page) {
    await clickButton(page, "Lessons");
    await pick(await page.getByRole("dialog").getByRole("listitem").all())
      .getByRole("button")
      .click();
    await page
      .getByRole("button", { name: /^Next( step)?$/ })
      .last()
      .click();
    await page.reload();
    await clickButton(page, "Leave the lesson");
  },
};

/** Each replaces the reader's points. */
const REPLACEMENTS = {
  preset: (page) => clickButton(page, pick(["rings", "moons", "spirals"])),
  link: (page) => openLink(page, toLink(pick(FEATURE_SCENES))),
  lessonLink: (page) => openLink(page, `lesson=${1 + Math.floor(7 * getRandom())}`),
  import: (page) => importTable(page, "other.csv"),
};

test("reloads, typos, invalid input and lessons leave the reader's scene as it was", async () => {
  const page = await openApp({}, OPTIONS);
  await importTable(page, "own.csv");
  for (const [name, interrupt] of repeat(Object.entries(INTERRUPTIONS))) {
    await page.getByRole("slider", { name: /gamma/ }).press(pick(["ArrowLeft", "ArrowRight"]));
    const expected = await readScene(page);
    await interrupt(page);
    assert.deepEqual(await readScene(page), expected, name);
  }
});

test("whatever follows a replacement of the reader's points, Back recovers them", async () => {
  for (const [name, replace] of repeat(Object.entries(REPLACEMENTS))) {
    const page = await openApp({}, OPTIONS);
    await importTable(page, "own.csv");
    const expected = await readScene(page);
    const entryIndex = await page.evaluate(() => navigation.currentEntry.index);
    await replace(page);
    await waitUntilSettled(page);
    const log = await performBurst(page);
    await waitUntilSettled(page);
    await page.reload();
    await waitUntilSettled(page);
    log.push(...(await performBurst(page)));
    while ((await page.evaluate(() => navigation.currentEntry.index)) > entryIndex) await page.goBack();
    assert.deepEqual(await readScene(page), expected, `${name}: ${log.join("; ")}`);
    await page.close();
  }
});

test("after random actions on an author's elements, their numbers are the figure's", async () => {
  const page = await openNotes(
    `<kernel-trick n="40" panels="boundary" controls="gamma,preset"></kernel-trick>
    <kt-value name="gamma" min="0.5" max="50"></kt-value> <kt-value name="supportCount"></kt-value>
    <kt-action set="preset=xor" highlight="support">XOR</kt-action>
    <kt-lesson><kt-step set="preset=moons">First</kt-step><kt-step set="learner=svm">Second</kt-step></kt-lesson>
    <kt-check name="fit" goal="accuracy = 1">Fit every point.</kt-check>`,
    OPTIONS,
  );
  for (let burst = 0; burst < 5 * ROUND_COUNT; burst++) {
    const context = (await performBurst(page)).join("; ");
    const model = await readProperty(page, "model");
    assert.deepEqual(model, core.fit(await readScene(page)), context);
    const expectedText = String(model.alpha.filter(Boolean).length);
    assert.equal(await page.locator("[name=supportCount]").textContent(), expectedText, context);
  }
});
