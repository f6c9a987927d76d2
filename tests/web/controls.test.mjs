// The control bar, the menus, errors beside their controls, and exported pictures.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickButton,
  dragWithin,
  fillInput,
  getAlertText,
  getFigureLocator,
  openApp,
  openTool,
  PHONE,
  readProperty,
  setScene,
  waitUntilSettled,
} from "./browser.mjs";

async function getFormulaText(page) {
  await waitUntilSettled(page);
  return (await page.locator(".formula").textContent()).replace(/\s/g, "");
}

const getFocusedName = (page) =>
  getFigureLocator(page).evaluate(
    ({ shadowRoot: { activeElement } }) => activeElement?.ariaLabel ?? activeElement?.textContent,
  );

test("the formula has the scene's numbers, without factors of 1 or terms of 0", async () => {
  const page = await openApp();
  const cases = [
    [{ kernel: "polynomial" }, "K(x,y)=(x·y+1)2"],
    [{ kernel: "polynomial", coef0: 0, degree: 3 }, "K(x,y)=(x·y)3"],
    [{ kernel: "sigmoid", gamma: 0.5, coef0: -2 }, "K(x,y)=tanh(0.5x·y−2)"],
    [{ kernel: "linear", coef0: 0, notation: ["z"] }, "K(x,z)=x·z"],
    [{ gamma: 2, notation: ["prime", "sigma"] }, "K(x,x′)=exp(−‖x−x′‖2/(2×0.52))"],
    [{ kernel: "formula", formula: "exp(-gamma*norm(x-y)^(1+1)) + x1 y1" }, "K(x,y)=exp(−γ‖x−y‖1+1)+x1y1"],
  ];
  for (const [scene, expected] of cases) {
    await setScene(page, scene);
    assert.equal(await getFormulaText(page), expected);
  }
  assert.deepEqual([await page.locator(".formula msup").count(), await page.locator(".formula msub").count()], [1, 2]);
});

test("a number in the formula drags like its slider, in one undo step", async () => {
  const page = await openApp({ kernel: "polynomial" });
  await dragWithin(page, page.locator(".formula [data-key=degree]"), [0.5, 0.5], [8, 0.5]);
  assert.ok((await readProperty(page, "scene")).degree > 3);
  await clickButton(page, "Undo");
  assert.deepEqual(await readProperty(page, "scene"), { kernel: "polynomial" });
});

test("with notation=sigma the slider is σ, and gamma is 1 / (2σ²)", async () => {
  const page = await openApp({ notation: ["sigma"] });
  await fillInput(page, "Exact sigma", "0.25");
  assert.equal((await readProperty(page, "scene")).gamma, 8);
  await page.getByRole("slider", { name: "sigma" }).press("PageUp");
  assert.ok((await readProperty(page, "scene")).gamma < 8);
  await fillInput(page, "Exact sigma", "-1");
  assert.match(await getAlertText(page), /sigma is “-1”/);
});

test("every preset and learner can be chosen, and brings its own sliders", async () => {
  const page = await openApp();
  const listSliders = () => page.locator(".control-bar .slider .name").allInnerTexts();
  await openTool(page, "Learner");
  await clickButton(page, "SVM");
  assert.deepEqual(await listSliders(), ["gamma γ", "C"]);
  await clickButton(page, "more data");
  await clickButton(page, "pinwheel");
  await page.getByLabel("Many classes").selectOption("ovr");
  assert.equal((await readProperty(page, "model")).models.length, 3);
  await clickButton(page, "more data");
  await clickButton(page, "sine");
  await clickButton(page, "support vector regression");
  assert.deepEqual(await listSliders(), ["gamma γ", "C", "ε"]);
  await clickButton(page, "rings");
  await openTool(page, "Generated data");
  await fillInput(page, "Exact dimensions", "5");
  assert.equal((await readProperty(page, "model")).points[0].length, 5);
  await page.getByLabel("More kernels").selectOption("phi");
  assert.deepEqual([await getFormulaText(page), await getAlertText(page)], ["K(x,y)=φ(x)·φ(y)", ""]);
});

test("an error appears once, beside its control and on screen", async () => {
  const page = await openApp({ kernel: "formula", formula: "gamma x.y" }, PHONE);
  const mistakes = { "Exact gamma": "-3", "Formula for K(x, y)": "(x.y" };
  for (const [label, text] of Object.entries(mistakes)) {
    await page.reload();
    await waitUntilSettled(page);
    await fillInput(page, label, text);
    const alerts = page.getByRole("alert").filter({ hasText: /./ });
    assert.equal(await alerts.count(), 1);
    const [error, input] = await Promise.all([alerts, page.getByLabel(label)].map((locator) => locator.boundingBox()));
    assert.ok(error.y > 0 && Math.abs(error.y + error.height - input.y) < 60, label);
  }
  await clickButton(page, "Discard");
  assert.deepEqual(
    [await page.getByLabel("Formula for K(x, y)").inputValue(), await getAlertText(page)],
    ["gamma x.y", ""],
  );
});

test("the focus follows menus and tools, and never falls to the body", async () => {
  const page = await openApp();
  const pressKeys = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await waitUntilSettled(page);
    }
    return getFocusedName(page);
  };
  await page.getByRole("button", { name: "Tools" }).focus();
  assert.equal(await pressKeys("Enter", "Tab"), "Generated data");
  assert.equal(await pressKeys("Escape"), "Tools");
  assert.equal(await page.locator(".menu").count(), 0);
  await openTool(page, "Learner");
  assert.equal(await getFocusedName(page), "Learner");
  await clickButton(page, "Pin this boundary");
  await clickButton(page, "Unpin");
  assert.equal(await getFocusedName(page), "Learner");
  await clickButton(page, "Close the tool");
  assert.equal(await getFocusedName(page), "Tools");
});

test("an exported picture has its title, its legend and its highlights", async () => {
  const page = await openApp({ classes: ["cats", "dogs"], section: "proof", kernel: "polynomial" });
  const { texts, accentCount, svgSize, pngSize } = await getFigureLocator(page).evaluate(async (figure) => {
    const svg = new DOMParser().parseFromString(
      await (await figure.export("svg")).text(),
      "image/svg+xml",
    ).documentElement;
    const png = await createImageBitmap(await figure.export("png"));
    return {
      texts: [...svg.querySelectorAll("text")].map((text) => text.textContent),
      accentCount: svg.querySelectorAll('[stroke="#7339c4"] > circle').length,
      svgSize: [svg.width.baseVal.value, svg.height.baseVal.value],
      pngSize: [png.width / 2, png.height / 2],
    };
  });
  const title = await page.locator("[data-panel=boundary] [part=title]").innerText();
  for (const expected of [title, "cats", "dogs"]) assert.ok(texts.includes(expected), expected);
  assert.equal(accentCount, 2);
  assert.deepEqual(pngSize, svgSize);
});

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`points move to a new preset in a transition, unless motion is reduced (${reducedMotion})`, async () => {
    const page = await openApp({}, { reducedMotion });
    const paintCount = await getFigureLocator(page).evaluate(async (figure) => {
      // A clock that advances 25 ms a frame makes the count independent of the machine's speed.
      let [time, count, isRunning] = [performance.now(), 0, true];
      performance.now = () => time;
      const advanceClock = () => {
        time += 25;
        if (isRunning) requestAnimationFrame(advanceClock);
      };
      advanceClock();
      const context = figure.shadowRoot.querySelector("[part~=boundary]").getContext("2d");
      const { scale } = context;
      context.scale = (...factors) => {
        count++;
        scale.apply(context, factors);
      };
      await Object.assign(figure, { scene: { preset: "xor" } }).settled;
      isRunning = false;
      return count;
    });
    assert.equal(paintCount > 10, reducedMotion !== "reduce", `${paintCount} paints`);
  });
}
