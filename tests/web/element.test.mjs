// The element in an author's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as browser from "./browser.mjs";

const {
  getAlertText,
  core,
  getFigureLocator,
  openNotes,
  getCanvasFingerprint,
  clickButton,
  readProperty,
  setScene,
  waitUntilSettled,
  getText,
} = browser;

/** Keeps the page's workers in `workers`, and counts compilations. */
function spyOnWorkers() {
  Object.assign(window, { workers: new Set(), compilations: 0 });
  const { compile } = WebAssembly;
  WebAssembly.compile = (bytes) => {
    window.compilations++;
    return compile(bytes);
  };
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      workers.add(this);
    }
    terminate() {
      workers.delete(this);
      super.terminate();
    }
  };
}

const TWENTY_FIGURES = Array.from({ length: 20 }, (_, k) => `<kernel-trick seed="${k}"></kernel-trick>`).join("");
const countTrainedFigures = (page) => page.$$eval("kernel-trick", (all) => all.filter((figure) => figure.model).length);

test("attributes, `scene` and `model` agree, and only the reader's changes are events", async () => {
  const page = await openNotes(`<kernel-trick id="a" preset="xor" kernel="poly" degree="3" bias></kernel-trick>
    <script>events = []; for (const type of ["change", "scene-error"]) a.addEventListener(type, (e) => events.push([type, e.detail?.key]))</script>`);
  const scene = { preset: "xor", kernel: "polynomial", degree: 3, bias: true };
  assert.deepEqual(await readProperty(page, "scene"), scene);
  assert.deepEqual(await readProperty(page, "model"), core.fit(scene));

  await getFigureLocator(page).evaluate((figure) => figure.removeAttribute("degree"));
  assert.equal((await readProperty(page, "model")).scene.degree, 2);
  const picture = await getCanvasFingerprint(page);
  await getFigureLocator(page).evaluate((figure) => figure.setAttribute("noise", "2000"));
  assert.match(await getAlertText(page), /noise/);
  assert.deepEqual(await getCanvasFingerprint(page), picture);

  await setScene(page, { preset: "moons" });
  assert.deepEqual([await readProperty(page, "scene"), await getAlertText(page)], [{ preset: "moons" }, ""]);
  await clickButton(page, "linear");
  assert.deepEqual(await page.evaluate(() => events), [
    ["scene-error", "noise"],
    ["change", undefined],
  ]);
  await clickButton(page, "Reset");
  assert.deepEqual(await readProperty(page, "scene"), { preset: "moons" });
});

test("`panels` and `controls` cut it down to one plot and one slider", async () => {
  const page = await openNotes(`<kernel-trick panels="boundary" controls="gamma"></kernel-trick>`);
  assert.deepEqual(await readProperty(page, "plots"), ["boundary"]);
  assert.equal(await page.getByRole("slider").count(), 1);
  assert.deepEqual(await page.locator(".toolbar button, .control-bar button").allTextContents(), ["Reset"]);
});

for (const font of ["system-ui", "monospace"]) {
  test(`each panel stands alone in 280 pixels, in ${font}`, async () => {
    const page = await openNotes(
      `<body style="margin: 0; --kernel-trick-font: ${font}"><kernel-trick></kernel-trick>`,
      {
        viewport: { width: 280, height: 800 },
      },
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 280, "the default figure");
    const panels =
      "boundary lift gram points table steps bound confusion sweep proof phi refute weights grid scores cost".split(
        " ",
      );
    for (const name of panels) {
      await setScene(page, { panels: [name], kernel: "polynomial", holdout: 0.2 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 280, name);
      assert.ok((await getText(page, `[data-panel=${name}]`)).length > 60, name);
    }
  });
}

test("the page does not shift as it loads", async () => {
  const variants = ["", 'panels="boundary" controls="gamma"', 'kernel="polynomial" panels="lift,gram"', 'lift="space"'];
  const figures = [304, 684, 1184].flatMap((width) =>
    variants.map((attributes) => `<kernel-trick style="width: ${width}px" ${attributes}></kernel-trick>`),
  );
  const page = await openNotes(`${figures.join("")}<script>
    heights = new Map([...document.querySelectorAll("kernel-trick")].map((figure) => [figure, new Set()]));
    (function recordHeights() {
      for (const [figure, values] of heights) values.add(figure.getBoundingClientRect().height);
      requestAnimationFrame(recordHeights);
    })();
  </script>`);
  const heightCounts = await page.evaluate(async () => {
    await Promise.all([...heights.keys()].map((figure) => figure.settled));
    await new Promise(requestAnimationFrame);
    return [...heights.values()].map(({ size }) => size);
  });
  assert.deepEqual(
    figures.filter((_, i) => heightCounts[i] !== 1),
    [],
  );
});

test("it follows the host's theme and colours", async () => {
  const page = await openNotes("<kernel-trick></kernel-trick>");
  const getCenterPixel = `(figure) => { const canvas = figure.shadowRoot.querySelector("[part=boundary]");
    return [...canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data]; }`;
  assert.equal(await page.locator(".figure.dark").count(), 0);
  await page.addStyleTag({ content: "body { color: #eee; background: #111 }" });
  await page.locator(".figure.dark").waitFor();
  await page.addStyleTag({ content: "body { --kernel-trick-negative: lime; --kernel-trick-positive: lime }" });
  await browser.waitUntil(page, `(figure) => (${getCenterPixel})(figure).slice(0, 3).join() === "0,255,0"`);
});

// JupyterLab hides itself for less than a frame as it changes theme. Tabs and folds hide a figure for longer.
for (const hiding of ["display: none", "content-visibility: hidden"]) {
  test(`it notices a change of theme under ${hiding}, however brief`, async () => {
    const page = await openNotes("<main><kernel-trick></kernel-trick></main>");
    for (const steps of [
      "hide restyle switch show",
      "switch hide restyle show",
      "switch restyle hide restyle show",
      "hide wait switch wait show",
    ]) {
      const isDark = await page.evaluate(
        async ([hiding, steps]) => {
          const [host, { style }] = [document.querySelector("main"), document.body];
          const actions = {
            hide: () => host.setAttribute("style", hiding),
            show: () => host.removeAttribute("style"),
            switch: () => style.setProperty("color", style.color === "white" ? "black" : "white"),
            restyle: () => host.firstElementChild.getBoundingClientRect(),
            wait: async () => {
              for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
            },
          };
          // A repaint that was already due would notice the change by luck.
          await actions.wait();
          for (const step of steps.split(" ")) await actions[step]();
          return style.color === "white";
        },
        [hiding, steps],
      );
      await page.locator(isDark ? ".figure.dark" : ".figure:not(.dark)").waitFor();
    }
  });
}

test("twenty figures share one module and one worker, wait until they are near, and release them", async () => {
  const page = await openNotes(TWENTY_FIGURES, { before: spyOnWorkers });
  assert.ok((await countTrainedFigures(page)) <= 4);
  await page.locator("kernel-trick").last().scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("kernel-trick:last-of-type").model);
  assert.ok((await countTrainedFigures(page)) <= 8);
  assert.deepEqual(await page.evaluate(() => [workers.size, compilations]), [1, 1]);
  await page.evaluate(() => document.body.replaceChildren());
  await page.waitForFunction(() => workers.size === 0);
});

test("printing draws the figures that were never scrolled to, and hides the controls", async () => {
  const page = await openNotes(TWENTY_FIGURES);
  await page.pdf();
  assert.equal(await countTrainedFigures(page), 20);
  assert.ok((await getCanvasFingerprint(page, "kernel-trick:last-of-type [part=boundary]")).painted > 10_000);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.getByRole("slider").count(), 0);
});

test("a dark figure prints in the light colours", async () => {
  const page = await openNotes(`<kernel-trick theme="dark" panels="boundary"></kernel-trick>`);
  await page.evaluate(() => {
    // The figure's own listener was added first.
    addEventListener("beforeprint", () => {
      const canvas = document.querySelector("kernel-trick").shadowRoot.querySelector("canvas[role=img]");
      window.corner = [...canvas.getContext("2d").getImageData(canvas.width - 10, canvas.height / 2, 1, 1).data];
    });
  });
  await page.pdf();
  const [red, green, blue] = await page.evaluate("corner");
  // The light theme's orange is #e87300, and the dark one's #ffa043. A faint pixel keeps its colour only roughly.
  assert.ok(Math.hypot(red - 0xe8, green - 0x73, blue) < 20, `${[red, green, blue]}`);
});

for (const deviceScaleFactor of [1, 1.5, 2]) {
  test(`each canvas has one pixel for each of the screen's, at density ${deviceScaleFactor}`, async () => {
    const page = await openNotes(`<kernel-trick style="width: 1001.3px"></kernel-trick>`, { deviceScaleFactor });
    const stretches = await page.locator("kernel-trick canvas").evaluateAll((canvases) =>
      canvases.flatMap((canvas) => {
        const box = canvas.getBoundingClientRect();
        return ["width", "height"].map((side) => Math.abs(box[side] * devicePixelRatio - canvas[side]));
      }),
    );
    assert.equal(stretches.length, 6);
    assert.ok(Math.max(...stretches) < 0.05, `${stretches}`);
  });
}

test("every panel catches up with a pointer that stops in the middle of a drag", async () => {
  const page = await openNotes("<kernel-trick></kernel-trick>");
  const { x, y, width, height } = await page.getByRole("slider", { name: "gamma" }).boundingBox();
  await page.mouse.move(x + 0.3 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + height / 2, { steps: 30 });
  // The eigenvalues' axis holds still until the drag ends, so that plot is compared by its description.
  const getFingerprints = async (page) => [
    await getCanvasFingerprint(page, "[part=lift]"),
    await page.locator("[part=gram]").getAttribute("aria-label"),
  ];
  const fresh = await openNotes(`<kernel-trick gamma="${(await readProperty(page, "scene")).gamma}"></kernel-trick>`);
  assert.deepEqual(await getFingerprints(page), await getFingerprints(fresh));
});

test("Reset undoes the reader's changes, and keeps the author's later ones", async () => {
  const page = await openNotes(`<kernel-trick gamma="8"></kernel-trick>`);
  await clickButton(page, "xor");
  await getFigureLocator(page).evaluate((figure) => figure.setAttribute("theme", "dark"));
  await clickButton(page, "Reset");
  assert.deepEqual(await readProperty(page, "scene"), { gamma: 8, theme: "dark" });
});

test("the wheel scrolls past a figure that cannot be zoomed", async () => {
  const page = await openNotes(
    `<kernel-trick panels="boundary" controls="points"></kernel-trick><p style="height: 200em">`,
  );
  await page.locator("[part=boundary]").hover();
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY > 0);
});

test("it recovers when its worker dies", async () => {
  const page = await openNotes("<kernel-trick></kernel-trick>", { before: spyOnWorkers });
  await page.evaluate(() => [...workers][0].terminate());
  await setScene(page, { preset: "xor" });
  assert.deepEqual(await readProperty(page, "model"), core.fit({ preset: "xor" }));
});

test("it is right after being hidden, moved, or resized to nothing", async () => {
  const page = await openNotes(`<div id="a"><kernel-trick preset="moons"></kernel-trick></div><div id="b"></div>`);
  const picture = await getCanvasFingerprint(page);
  const disruptions = [
    [() => Object.assign(a, { hidden: true }), () => Object.assign(a, { hidden: false })],
    [() => a.style.setProperty("width", "0"), () => a.style.removeProperty("width")],
    [() => b.append(a.firstChild), () => a.append(b.firstChild)],
  ];
  for (const [start, end] of disruptions) {
    await setScene(page, { preset: "xor" });
    await page.evaluate(`void (${start})()`);
    await setScene(page, { preset: "moons" });
    await page.evaluate(`void (${end})()`);
    await waitUntilSettled(page);
    assert.deepEqual(await getCanvasFingerprint(page), picture, String(start));
  }
});

test("long training shows progress, can be cancelled, and never holds up the next change", async () => {
  const page = await openNotes("<kernel-trick></kernel-trick>");
  const startTraining = () =>
    getFigureLocator(page).evaluate((figure) => {
      figure.scene = { n: 20_000, flip: 0.3, epochs: 10_000 };
    });
  await startTraining();
  await page.getByRole("progressbar").waitFor();
  await clickButton(page, "Cancel");
  assert.deepEqual([await readProperty(page, "scene"), await readProperty(page, "model")], [{}, core.fit()]);

  await startTraining();
  await page.getByRole("progressbar").waitFor();
  await setScene(page, { preset: "xor" });
  assert.deepEqual(await readProperty(page, "model"), core.fit({ preset: "xor" }));
});
