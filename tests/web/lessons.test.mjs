// How lessons start, end and travel in links. lesson-claims.test.mjs checks what they say.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  APP_URL,
  clickButton,
  findAxeViolations,
  getAlertText,
  openApp,
  openNotes,
  PHONE,
  readProperty,
  waitUntil,
} from "./browser.mjs";

const getStepText = (page) => page.locator("kt-step[aria-current]").innerText();

test("leaving a lesson gives back the reader's scene and the focus, also after a reload", async () => {
  const scene = { points: [[1], [3]], labels: [1, -1] };
  const page = await openApp(scene);
  for (const name of ["Lessons", /^3\. /, "Next", "2"]) await clickButton(page, name);
  const revealed = await readProperty(page, "scene");
  assert.deepEqual(await findAxeViolations(page), []);

  await page.reload();
  assert.deepEqual(await readProperty(page, "scene"), revealed);
  assert.match(await getStepText(page), /How many more updates.*The counts end at 1, 3, 1/s);
  for (const name of ["Back", "Next"]) await clickButton(page, name);
  assert.deepEqual(await readProperty(page, "scene"), revealed);

  await clickButton(page, "Leave the lesson");
  assert.deepEqual(await readProperty(page, "scene"), scene);
  assert.equal(await page.locator("kt-lesson").count(), 0);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Lessons");
});

test("a link that names a step opens its scene, and Back leaves it", async () => {
  const page = await openApp("lesson=3&page=2&theme=light");
  assert.match(await getStepText(page), /How many more updates/);
  const { counts, scene } = await readProperty(page, "model");
  assert.deepEqual([counts, scene.theme], [[1, 1, 1], "light"]);

  await page.goto(`${APP_URL}#lesson=5`);
  await waitUntil(page, (figure) => figure.scene.preset === "moons");
  await page.goBack();
  await waitUntil(page, (figure) => figure.scene.lesson === 3);
  assert.match(await getStepText(page), /How many more updates/);
});

test("a link with a scene of its own keeps it, and offers the step's", async () => {
  const page = await openApp("preset=spirals&lesson=5&page=2");
  assert.equal((await readProperty(page, "scene")).preset, "spirals");
  await clickButton(page, "Show the step's scene");
  assert.equal((await readProperty(page, "scene")).preset, "moons");
});

test("an unknown lesson or step gives a message", async () => {
  const page = await openApp("lesson=99");
  assert.match(await getAlertText(page), /lesson is 99, but the lessons are 1 to 11/);
  assert.deepEqual(await readProperty(page, "scene"), { kernel: "polynomial" });
  await page.goto(`${APP_URL}#preset=xor&lesson=3&page=9`);
  await waitUntil(page, (figure) => figure.scene.preset === "xor");
  assert.match(await getAlertText(page), /page is 9, but lesson 3 has steps 1 to 4/);
  assert.equal(await page.locator("kt-lesson").count(), 0);
});

test("on a phone the plot, the task and Next are on screen together", async () => {
  const page = await openApp("lesson=1&page=2", PHONE);
  for (const locator of [
    page.locator("[part=boundary]"),
    page.locator("kt-check:visible"),
    page.getByRole("button", { name: "Next" }),
  ]) {
    const { y, height } = await locator.boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${locator} ends at ${y + height}`);
  }
});

test("Share writes the scene as a step and as a phrase", async () => {
  const page = await openApp({ preset: "xor", kernel: "formula", formula: "(1 + x.y)^2", theme: "dark" });
  await clickButton(page, "Share");
  const copy = (name) => clickButton(page, name).then(() => page.getByLabel("The copied text").inputValue());
  const [step, action] = [await copy("Copy as a lesson step"), await copy("Copy as a phrase")];
  const expected = { preset: "xor", kernel: "formula", formula: "(1 + x.y)^2" };
  const notes = await openNotes(
    `<kernel-trick n="9"></kernel-trick><kt-lesson>${step}<kt-step set="n=5&kernel=rbf"></kt-step></kt-lesson>${action}`,
  );
  assert.deepEqual(await readProperty(notes, "scene"), expected);
  for (const name of ["Next", "this scene"]) await clickButton(notes, name);
  assert.deepEqual(await readProperty(notes, "scene"), expected);
});
