// The tools about the kernel: the proof, a typed φ, the search for a counter-example, and why the trick pays.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  core,
  fillInput,
  getCanvasFingerprint,
  getPanelText,
  openApp,
  openTool,
  readProperty,
  setScene,
} from "./browser.mjs";

const PAIR = {
  points: [
    [1, 2],
    [3, 1],
  ],
  labels: [1, -1],
};
const DEGREE_TWO_PHI = "(1, sqrt(2)*x1, sqrt(2)*x2, x1^2, sqrt(2)*x1*x2, x2^2)";

test("a counter-example can be checked from the numbers on screen", async () => {
  const page = await openApp();
  for (const formula of ["norm(x-y)", "tanh(x.y + 1)", "exp(-norm(x-y)^3)", "max(0, 1 - norm(x-y)^2)"]) {
    await setScene(page, { kernel: "formula", formula, section: "refute" });
    const rows = await page.locator("[data-panel=refute] tbody tr").evaluateAll((elements) => {
      const parse = (text) => Number(text.replace("×10", "e").replace(/[−⁻]/g, "-").normalize("NFKC"));
      return elements.map((row) => [...row.querySelectorAll("td")].map((cell) => parse(cell.textContent)));
    });
    const terms = rows.flatMap(([c, ...values]) => values.map((value, j) => c * rows[j][0] * value));
    assert.ok(terms.reduce((a, b) => a + b) < 0, formula);
  }

  const positivePoints = { points: [[1], [2], [3.5], [5]], labels: [1, -1, 1, -1] };
  const cases = [
    [{ kernel: "formula", formula: "exp(-norm(x-y))" }, /No counter-example found/],
    [{ kernel: "formula", formula: "1/norm(x-y)" }, /K\(x, x\) is not finite/],
    [{ kernel: "formula", formula: "min(x1, y1)", ...positivePoints }, /outside the data's range/],
    [{}, /A valid kernel/],
  ];
  for (const [scene, expected] of cases) {
    await setScene(page, { ...scene, section: "refute" });
    assert.match(await getPanelText(page, "refute"), expected);
  }
});

test("no verdict is shown while the formula has a typo", async () => {
  const page = await openApp({ kernel: "formula", formula: "(1 + x.y)^2", section: "refute" });
  assert.match(await getPanelText(page, "gram"), /None is negative/);
  const picture = await getCanvasFingerprint(page);
  await fillInput(page, "Formula for K(x, y)", "‖x − y‖ + cosh(2)");
  assert.doesNotMatch(await getPanelText(page, "gram"), /[✓✗]/);
  assert.match(await getPanelText(page, "refute"), /no verdict/);
  assert.deepEqual(await getCanvasFingerprint(page), picture);
  await fillInput(page, "Formula for K(x, y)", "‖x − y‖");
  assert.match(await getPanelText(page, "gram"), /199 are negative/);
});

test("the proof writes out the six features of degree 2, whatever the degree was", async () => {
  const page = await openApp({ ...PAIR, degree: 5, section: "proof" });
  assert.match(await getPanelText(page, "proof"), /φ is infinite/);
  await clickButton(page, "See a φ written out: degree 2");
  // (1·3 + 2·1 + 1)²
  assert.match(await getPanelText(page, "proof"), /from 6 features 36 K\(x, y\), one kernel call 36 /);
});

test("a typed φ is checked, plotted and trained on", async () => {
  const page = await openApp({ kernel: "polynomial" });
  await openTool(page, "Check my φ");
  const checkPhi = async (text) => {
    await fillInput(page, "Feature map φ(x)", text);
    return getPanelText(page, "phi");
  };
  assert.match(await checkPhi("(1, x1, x2, x1^2, x1*x2, x2^2)"), /does not match/);
  assert.match(await checkPhi(DEGREE_TWO_PHI), /It matches/);
  assert.doesNotMatch(await checkPhi("(1, x1, x2, x1 +"), /[✓✗]/);
  assert.match(await checkPhi("1e200"), /φ\(x\)·φ\(y\) overflows/);

  await checkPhi("(x1, x2, x1^2 + x2^2, 1)");
  await clickButton(page, "Plot this φ");
  assert.match(await getPanelText(page, "lift"), /first three of the 4 entries/);
  await clickButton(page, "Train on it");
  const expected = core.fit({ kernel: "formula", formula: "x.y + (x.x)*(y.y) + 1" });
  assert.deepEqual((await readProperty(page, "model")).counts, expected.counts);
});

test("64 features at degree 4 are 814,385 numbers against 64 multiplications", async () => {
  const page = await openApp({ kernel: "polynomial", degree: 4, n: 40, dimensions: 64 });
  await openTool(page, "Why the trick pays");
  // 68 choose 4
  assert.match(await getPanelText(page, "cost"), /814,385 numbers\. One kernel call takes about 64 multiplications/);
  assert.match(await getPanelText(page, "gram"), /has 814,385 features/);
  await clickButton(page, "RBF");
  assert.match(await getPanelText(page, "cost"), /infinitely many/);
});
