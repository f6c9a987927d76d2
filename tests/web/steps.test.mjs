// Step through and Why it stopped, on the three-point example that a textbook works by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  findAxeViolations,
  getCanvasFingerprint,
  getPanelText,
  getText,
  openApp,
  readProperty,
  setScene,
  THREE_POINTS,
  waitUntil,
} from "./browser.mjs";

async function getTableRows(page, name) {
  const rows = await page.getByRole("table", { name }).locator("tbody tr, tfoot tr").allInnerTexts();
  return rows.map((row) => row.replace(/\s+/g, " ").trim());
}

test("the counts after each epoch can be read and copied", async () => {
  const page = await openApp({ ...THREE_POINTS, section: "steps" });
  await page.getByText("Table of counts").click();
  const expectedRows = ["1 1 1 1 3", "2 1 2 1 1", "3 1 3 1 1", "4 1 3 1 0"];
  assert.deepEqual(await getTableRows(page, "Counts after each epoch"), expectedRows);
  assert.match(await getPanelText(page, "steps"), /f\(x\) = 2x² − 1/);

  const readClipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await clickButton(page, "Copy Markdown");
  assert.match(await readClipboard(), /^\| epoch \| count 1 .*\| 2 \| 1 \| 2 \| 1 \| 1 \|\n/s);
  await clickButton(page, "Copy LaTeX");
  assert.match(await readClipboard(), /^\\begin{tabular}{rrrrr}.*\$4\$ & \$1\$ & \$3\$ & \$1\$ & \$0\$/s);
  assert.deepEqual(await findAxeViolations(page), []);
});

test("each visit shows its votes, and going back gives the earlier picture", async () => {
  const page = await openApp({ ...THREE_POINTS, section: "steps", step: 3 });
  const visibleButtons = page.locator("[data-panel=steps] .panel-body").getByRole("button");
  assert.deepEqual(await visibleButtons.allInnerTexts(), ["Back", "Play", "Next"]);
  const picture = await getCanvasFingerprint(page);
  await page.getByText("More steps").click();
  await clickButton(page, "Next mistake");
  // At x = 0, K = (0 + 1)² = 1 for every point.
  const expectedVotes = ["point 1 1 × (+1) × 1 +1", "point 2 1 × (−1) × 1 −1", "point 3 1 × (+1) × 1 +1", "score +1"];
  assert.deepEqual(await getTableRows(page, "Votes"), expectedVotes);
  assert.match(await getText(page, ".visit"), /Visit 5 of 12.*point 2 .*The sign is wrong.* from 1 to 2/);
  assert.equal(await getText(page, "[data-panel=steps] .visually-hidden"), "Visit 5: point 2 is a mistake.");
  assert.notDeepEqual(await getCanvasFingerprint(page), picture);
  await clickButton(page, "Back one visit");
  await clickButton(page, "Back one visit");
  assert.deepEqual(await getCanvasFingerprint(page), picture);
  await clickButton(page, "Next epoch");
  assert.deepEqual((await readProperty(page, "model")).counts, [1, 2, 1]);
  await clickButton(page, "Play");
  await waitUntil(page, (figure) => figure.model.counts[1] === 3);
});

test("Why it stopped gives the bound, or the point that carries both labels", async () => {
  const page = await openApp({ ...THREE_POINTS, section: "bound" });
  assert.match(await getPanelText(page, "bound"), /5 of at most 20 updates/);
  await setScene(page, { points: [[0], [1], [0]], labels: [1, 1, -1], section: "bound" });
  assert.match(await getPanelText(page, "bound"), /\(0\) carries two labels.*No usable margin/);
});
