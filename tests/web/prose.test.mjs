// The elements with which an author's prose drives a figure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { core, openNotes, PHONE, readProperty, waitUntilSettled } from "./browser.mjs";

const FIGURE = '<kernel-trick panels="boundary" controls="none" style="max-width: 320px"></kernel-trick>';
const BASE_SCENE = { panels: ["boundary"], controls: "none" };
const RECORD_ANSWERS = {
  before: () => {
    window.answers = [];
    addEventListener("kt-answer", ({ detail }) => window.answers.push(detail));
  },
};

const getButton = (page, name) => page.getByRole("button", { name, exact: true });
const readKey = async (page, key) => (await readProperty(page, "scene"))[key];
const waitForText = (page, selector, text) => page.locator(selector).getByText(text, { exact: true }).waitFor();

test("kt-value shows results, and is a slider that takes keys, drags and typing within its bounds", async () => {
  const page = await openNotes(`${FIGURE}<p>With <kt-value name="gamma" min="0.5" max="50">?</kt-value> it keeps
    <kt-value id="count" name="supportCount"></kt-value> after <kt-value id="updates" name="updateCount"></kt-value>
    and gets <kt-value id="held" name="holdoutAccuracy"></kt-value>.</p>`);
  const slider = page.getByRole("slider", { name: "gamma" });
  assert.equal(await slider.innerText(), "4");
  assert.equal(await page.getByRole("slider").count(), 1);
  await waitForText(page, "#held", "–");

  await slider.press("ArrowRight");
  assert.equal(await readKey(page, "gamma"), 4.5);
  await slider.press("ArrowLeft");
  assert.equal(await readKey(page, "gamma"), 4);
  await slider.press("Home");
  await slider.press("ArrowLeft");
  assert.equal(await readKey(page, "gamma"), 0.5);

  const { x, y } = await slider.boundingBox();
  await page.mouse.move(x + 4, y + 8);
  await page.mouse.down();
  await page.mouse.move(x + 900, y + 8, { steps: 5 });
  await page.mouse.up();
  assert.equal(await readKey(page, "gamma"), 50);

  await page.keyboard.type("99\n");
  assert.match(await page.locator("kt-value [role=alert]").innerText(), /gamma is “99”.* from 0.5 to 50/);
  assert.equal(await readKey(page, "gamma"), 50);
  await page.getByRole("textbox", { name: "gamma" }).fill("12.5");
  await page.keyboard.press("Enter");
  assert.equal(await readKey(page, "gamma"), 12.5);
  assert.equal(await slider.getAttribute("aria-valuenow"), "12.5");
  assert.equal(await page.evaluate(() => document.activeElement.role), "slider");

  const { counts } = core.fit({ gamma: 12.5 });
  await waitForText(page, "#count", String(counts.filter(Boolean).length));
  await waitForText(page, "#updates", String(counts.reduce((total, count) => total + count)));
});

test("kt-value follows a finger, and opens a box on a tap", async () => {
  const page = await openNotes(`<p>Degree <kt-value name="degree"></kt-value></p>${FIGURE}`, PHONE);
  const { x, y } = await page.getByRole("slider").boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [type, offset] of [["touchStart", 4], ["touchMove", 30], ["touchMove", 56], ["touchEnd"]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: offset ? [{ x: x + offset, y: y + 8 }] : [] });
  }
  assert.equal(await readKey(page, "degree"), 5);
  await page.getByRole("slider").tap();
  assert.equal(await page.getByRole("textbox").inputValue(), "5");
});

test("an element acts on the figures in for, else on the one before it, else on the one after it", async () => {
  const page = await openNotes(`<kt-action set="seed=2">first</kt-action>${FIGURE.replace(" ", ' id="a" ')}
    <kt-action set="n=20">between</kt-action>${FIGURE.replace(" ", ' id="b" ')}
    <kt-action for="a b" set="kernel=linear&n=">both</kt-action><kt-action set="preset=xor">last</kt-action>`);
  const readScenes = () => page.locator("kernel-trick").evaluateAll((figures) => figures.map(({ scene }) => scene));
  await page.evaluate(() => addEventListener("keydown", () => (window.hasLeaked = true)));
  await getButton(page, "first").click();
  await getButton(page, "between").press("Enter");
  await getButton(page, "last").press(" ");
  assert.deepEqual(await readScenes(), [
    { ...BASE_SCENE, seed: 2, n: 20 },
    { ...BASE_SCENE, preset: "xor" },
  ]);
  await getButton(page, "both").click();
  assert.deepEqual(await readScenes(), [
    { ...BASE_SCENE, seed: 2, kernel: "linear" },
    { ...BASE_SCENE, preset: "xor", kernel: "linear" },
  ]);
  assert.equal(await page.evaluate(() => window.hasLeaked), undefined);
});

test("highlight emphasises a layer only while the phrase is hovered or focused", async () => {
  const page = await openNotes(`${FIGURE}<kt-action highlight="support">support vectors</kt-action>`);
  const readPixels = () =>
    waitUntilSettled(page).then(() => page.locator("[part=boundary]").evaluate((canvas) => canvas.toDataURL()));
  const plain = await readPixels();
  await page.getByRole("button").hover();
  const highlighted = await readPixels();
  assert.ok(highlighted !== plain);
  await page.mouse.move(900, 700);
  assert.ok((await readPixels()) === plain);
  await page.getByRole("button").focus();
  assert.ok((await readPixels()) === highlighted);
  assert.deepEqual(await readProperty(page, "scene"), BASE_SCENE);
});

test("a lesson's steps accumulate, Back undoes them, and paper has them all", async () => {
  const page = await openNotes(`${FIGURE}<kt-lesson>
    <kt-step set="kernel=linear">One</kt-step>
    <kt-step set="preset=blobs">Two</kt-step>
    <kt-step reset set="n=10">Three <kt-check name="early" goal="accuracy < 0.9"></kt-check></kt-step></kt-lesson>`);
  const readVisible = () =>
    page
      .locator("kt-step:visible")
      .allInnerTexts()
      .then((texts) => texts.map((text) => text.trim()));
  assert.deepEqual(await readProperty(page, "scene"), { ...BASE_SCENE, kernel: "linear" });
  // The hidden step's goal holds here, and must not be recorded.
  await page.waitForTimeout(500);
  await getButton(page, "Next").press("Enter");
  assert.deepEqual(await readVisible(), ["Two"]);
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Step 2 of 3");
  assert.deepEqual(await readProperty(page, "scene"), { ...BASE_SCENE, kernel: "linear", preset: "blobs" });
  await getButton(page, "Next").click();
  assert.deepEqual(await readProperty(page, "scene"), { n: 10 });
  assert.equal(await page.locator("kt-check[done]").count(), 0);
  for (let i = 0; i < 2; i++) await getButton(page, "Back").click();
  assert.deepEqual(await readProperty(page, "scene"), { ...BASE_SCENE, kernel: "linear" });

  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await readVisible(), ["One", "Two", "Three"]);
  assert.equal(await page.getByRole("button").count(), 0);
});

test("a scrolling lesson pins a figure that precedes it, and releases it at its end", async () => {
  const steps = ["xor", "moons", "blobs"].map((name) => `<kt-step set="preset=${name}">${name}</kt-step>`);
  const page = await openNotes(
    `${FIGURE}<kt-lesson mode="scroll">${steps.join("")}</kt-lesson><p style="height: 200vh">`,
  );
  for (const name of ["moons", "blobs", "xor"]) {
    await page
      .locator("kt-step", { hasText: name })
      .evaluate((step) => scrollBy(0, step.getBoundingClientRect().top - 480));
    await page.locator("kt-step[aria-current]", { hasText: name }).waitFor();
    assert.equal(await readKey(page, "preset"), name);
    assert.ok((await page.locator("kernel-trick").boundingBox()).y >= 0, name);
  }
  await page.evaluate(() => scrollTo(0, 1e5));
  await page.waitForFunction(() => document.querySelector("kernel-trick").getBoundingClientRect().bottom < 0);
});

test("a goal is met only by a settled scene, and a question stays once it is answered", async () => {
  const page = await openNotes(
    `<kernel-trick kernel="linear" panels="boundary"></kernel-trick>
    <kt-action set="kernel=rbf&gamma=9">narrow</kt-action> <kt-action set="gamma=1">wide</kt-action>
    <kt-check name="task" goal="accuracy = 100% and gamma < 2">Separate them. <b slot="done">Well done</b></kt-check>
    <kt-check name="quiz" choices="1,000 | <b>2</b>" answer="<b>2</b>" set="seed=7">How many? <b slot="done">Two</b></kt-check>`,
    RECORD_ANSWERS,
  );
  // The linear scene has gamma = 1 but fails; the next is accurate but has gamma = 9.
  await getButton(page, "narrow").click();
  await page.waitForTimeout(600);
  assert.equal(await page.getByText("Well done").isVisible(), false);
  await getButton(page, "wide").click();
  await page.getByText("Well done").waitFor();
  const link = await readProperty(page, "link");

  await getButton(page, "1,000").click();
  assert.equal(await page.getByText("Two", { exact: true }).isVisible(), false);
  await getButton(page, "<b>2</b>").click();
  await page.getByText("Two", { exact: true }).waitFor();
  assert.equal(await page.getByText("How many?").isVisible(), true);
  assert.equal(await readKey(page, "seed"), 7);
  assert.deepEqual(await page.evaluate(() => window.answers), [
    { name: "task", correct: true, attempts: 2, link },
    { name: "quiz", correct: false, attempts: 1, link },
    { name: "quiz", correct: true, attempts: 2, link },
  ]);
});

test("an author's mistake shows beside its element, names the cause, and is never run", async () => {
  const cases = [
    ['<kt-value name="gama"></kt-value>', /“gama” is not a known name/],
    ['<kt-value name="constructor"></kt-value>', /“constructor” is not a known name/],
    ['<kt-value name="kernel"></kt-value>', /“kernel” is a scene key whose value is not a number/],
    ['<kt-value name="gamma" min="0"></kt-value>', /min is “0”, but gamma must be a number from/],
    ['<kt-value name="degree" min="5" max="3"></kt-value>', /min = 5 must be less than max = 3/],
    ['<kt-value name="gamma" for="missing"></kt-value>', /“missing”, which is the id of no figure/],
    ['<kt-action set="kernal=linear">a</kt-action>', /kernal/],
    ['<kt-action set="gamma=<img src=x>">a</kt-action>', /gamma is “<img src=x>”/],
    ['<kt-action highlight="dots">a</kt-action>', /highlight is “dots”/],
    ['<kt-check goal="window.hasRun = 1"></kt-check>', /“window.hasRun = 1” where a comparison/],
    ['<kt-check goal="accuracy = (window.hasRun = 1)"></kt-check>', /which is not a number/],
    ['<kt-check goal="accuracy = 1 or gamma < 2"></kt-check>', /Join comparisons with “and”/],
    ['<kt-check goal="accuracy => 1"></kt-check>', /operator “=>”/],
    ['<kt-check goal="accuracy > 90"></kt-check>', /Did you mean 90%/],
    ['<kt-check choices="Yes|No" answer="Maybe"></kt-check>', /answer is “Maybe”/],
    ["<kt-check></kt-check>", /either goal, or choices and answer/],
    ["<kt-step>a</kt-step>", /inside a kt-lesson/],
    ['<kt-lesson><kt-step set="degree=99">a</kt-step></kt-lesson>', /^kt-step: degree is “99”/],
    ['<kt-lesson mode="slides"><kt-step>a</kt-step></kt-lesson>', /mode is “slides”/],
  ];
  const page = await openNotes(FIGURE + cases.map(([markup]) => `<section>${markup}</section>`).join(""));
  for (const [index, [markup, expected]] of cases.entries()) {
    assert.match(await page.locator("body > section").nth(index).getByRole("alert").innerText(), expected, markup);
  }
  assert.equal(await page.evaluate(() => window.hasRun), undefined);
  assert.deepEqual(await readProperty(page, "scene"), BASE_SCENE);

  await page.locator("[name=gama]").evaluate((element) => element.setAttribute("name", "gamma"));
  await page.getByRole("slider", { name: "gamma" }).waitFor();
  await page.evaluate(() => {
    document.body.innerHTML = '<kt-value name="degree"></kt-value>';
  });
  assert.match(await page.getByRole("alert").innerText(), /no kernel-trick figure/);
  await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), FIGURE);
  await page.getByRole("slider", { name: "degree" }).waitFor();
});
