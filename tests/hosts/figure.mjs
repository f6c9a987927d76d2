// What it means for a figure to work, in any host and any browser.

import assert from "node:assert/strict";
import { load } from "../../dist/core.mjs";

export const core = await load();

/** Runs in the page: what a figure shows once it has settled. */
export async function captureFigureState(figure) {
  await figure.settled;
  const canvas = figure.shadowRoot.querySelector("[part=boundary]");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [blue, orange, checksum] = [0, 0, 0];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 2] > data[i] + 10) blue++;
    if (data[i] > data[i + 2] + 10) orange++;
    checksum = (31 * checksum + data[i] + data[i + 3]) | 0;
  }
  return {
    scene: figure.scene,
    alpha: figure.model?.alpha,
    alert: [...figure.shadowRoot.querySelectorAll("[role=alert]")]
      .map((alert) => alert.textContent)
      .join("")
      .trim(),
    isDark: getComputedStyle(canvas).colorScheme === "dark",
    minClassFraction: Math.min(blue, orange) / (data.length / 4),
    pixelRatio: canvas.width / (canvas.getBoundingClientRect().width * devicePixelRatio),
    checksum,
  };
}

/** `state` is what `captureFigureState` gave. */
export function assertDrawn(state) {
  assert.equal(state.alert, "");
  assert.deepEqual(state.alpha, core.fit(state.scene).alpha);
  assert.ok(state.minClassFraction > 0.02, `One class has only ${state.minClassFraction} of the field.`);
  assert.ok(Math.abs(state.pixelRatio - 1) < 0.02, `The field has ${state.pixelRatio} pixels to each on screen.`);
}

/** Between the two states, a reader raised γ. */
export function assertResponded(before, after) {
  assertDrawn(before);
  assertDrawn(after);
  assert.ok(after.scene.gamma > core.fit(before.scene).scene.gamma, "γ did not rise.");
  assert.notEqual(after.checksum, before.checksum, "The field did not change.");
}

/** Checks that the figure at a Playwright locator draws, and follows the arrow keys on its γ slider. */
export async function assertWorks(figure) {
  const slider = figure.getByRole("slider", { name: "γ (gamma)" });
  // The page replaces its opening controls with those of a link.
  await slider.waitFor({ state: "attached" });
  await figure.evaluate((element) => element.settled);
  await slider.scrollIntoViewIfNeeded();
  const before = await figure.evaluate(captureFigureState);
  for (let i = 0; i < 3; i++) await slider.press("ArrowRight");
  const after = await figure.evaluate(captureFigureState);
  assertResponded(before, after);
  return after;
}

/** Checks that a light figure repaints by itself when `darken` switches its host's theme. */
export async function assertFollowsTheme(figure, darken) {
  const light = await figure.evaluate(captureFigureState);
  assert.equal(light.isDark, false);
  await darken();
  // Reading `settled` would trigger an update, so that waits until it has noticed.
  await figure.locator(".figure.dark").waitFor();
  const dark = await figure.evaluate(captureFigureState);
  assertDrawn(dark);
  assert.notEqual(dark.checksum, light.checksum, "The field kept its light colours.");
}
