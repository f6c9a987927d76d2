// The assertion that the prose elements work, in any host.

import assert from "node:assert/strict";
import { core } from "./figure.mjs";

/** Checks the sentence and the task that each host's example has after its figure of the moons. */
export async function assertProseWorks(page, figure) {
  const readScene = () => figure.evaluate((figure) => figure.settled.then(() => figure.scene));
  const value = page.locator("kt-value[name=gamma]");
  await value.press("Home");
  await value.press("ArrowRight");
  const scene = await readScene();
  assert.equal(scene.gamma, 0.012);
  const supportCount = core.fit(scene).alpha.filter(Boolean).length;
  await page.locator("kt-value[name=supportCount]").getByText(String(supportCount), { exact: true }).waitFor();

  assert.equal(await page.locator("kt-check[done]").count(), 0);
  await page.getByRole("button", { name: "narrow bumps" }).press(" ");
  await page.locator("kt-check [slot=done]").waitFor();
  assert.equal((await readScene()).gamma, 200);
}
