// Goes through every lesson as a reader does: meets each goal, answers each question, and checks each claim.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickButton, getAlertText, getText, openApp, readProperty } from "./browser.mjs";
import { LESSONS } from "./lesson-claims.mjs";

/** Longer than the delay after which a kt-check tests its goal. */
const GOAL_DELAY_MS = 350;

async function runStep(page, { solve, claims }) {
  const step = page.locator("kt-step[aria-current]");
  const [before, textBefore] = [await readProperty(page, "scene"), await getText(page, ".workspace")];
  assert.equal(await step.locator("kt-check[goal]").count(), solve ? 1 : 0);
  if (solve) await page.waitForTimeout(GOAL_DELAY_MS);
  assert.equal(await step.locator("[slot=done]:visible").count(), 0, "A check is met before the reader has acted.");

  await solve?.(page);
  for (const question of await step.locator("kt-check[choices]").all()) {
    await question.getByRole("button", { name: await question.getAttribute("answer"), exact: true }).click();
  }
  await step.locator("kt-check:not([done])").first().waitFor({ state: "detached", timeout: 10_000 });
  assert.equal(await getAlertText(page), "");

  const [after, text] = [await readProperty(page, "scene"), await getText(page, ".workspace")];
  const prose = (await step.innerText()).replace(/\s+/g, " ");
  assert.doesNotMatch(prose, /–/, "A live number has no value.");
  for (const [words, holds] of Object.entries(claims({ before, after, textBefore, text }))) {
    assert.ok(prose.includes(words), `The step does not say “${words}”: ${prose}`);
    assert.equal(holds, true, `“${words}” does not hold. The figure says: ${text}`);
  }
}

for (const [lessonIndex, steps] of LESSONS.entries()) {
  test(`lesson ${lessonIndex + 1}`, async () => {
    const page = await openApp({ lesson: lessonIndex + 1 });
    assert.equal(await page.locator("kt-step").count(), steps.length);
    for (const [index, step] of steps.entries()) {
      if (index > 0) await page.locator("kt-lesson").getByRole("button", { name: "Next", exact: true }).click();
      await runStep(page, step).catch((cause) => {
        throw new Error(`Step ${index + 1}: ${cause.message}`, { cause });
      });
    }
    const isLast = lessonIndex === LESSONS.length - 1;
    await clickButton(page, isLast ? "Finish" : "Next lesson");
    assert.equal((await readProperty(page, "scene")).lesson, isLast ? undefined : lessonIndex + 2);
  });
}
