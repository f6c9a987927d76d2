// The stand-alone page in three browser engines: the main flow, and the same results to the last bit.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/setup.mjs";
import { FEATURE_SCENES } from "../web/feature-scenes.mjs";
import { BROWSERS } from "./browsers.mjs";
import { assertDrawn, assertResponded, captureFigureState, core } from "./figure.mjs";
import { PERCEPTRONS } from "./scenes.mjs";
import { getScreenshotOptions } from "./site.mjs";

const COMPARED_FIELDS = ["points", "targets", "counts", "alpha", "bias", "models", "accuracy", "rmse"];

for (const [name, start] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const browser = await start(t);
    t.diagnostic(`version ${browser.version}`);
    await browser.open(`${pathToFileURL(join(root, "dist/index.html"))}#preset=moons`);
    /** Runs a function in the page, on the figure and one more argument. */
    const evaluateOnFigure = (use, argument) =>
      browser.evaluate(`(${use})(document.querySelector("kernel-trick"), ${JSON.stringify(argument)})`);
    /** Where a control is on screen: the one with this name, at a fraction of its width. */
    const getControlPosition = (name, fraction = 0.5) =>
      evaluateOnFigure(
        (figure, [name, fraction]) => {
          const controls = [...figure.shadowRoot.querySelectorAll("button, input")];
          const control = controls.find(
            (control) =>
              control.getClientRects().length > 0 && (control.ariaLabel ?? control.textContent.trim()).endsWith(name),
          );
          const { x, y, width, height } = control.getBoundingClientRect();
          return [x + fraction * width, y + height / 2].map(Math.round);
        },
        [name, fraction],
      );
    const clickControl = async (name) => browser.drag(await getControlPosition(name), await getControlPosition(name));

    await t.test("a link opens its scene, and a drag on γ retrains it", async () => {
      const before = await evaluateOnFigure(captureFigureState);
      assert.equal(before.scene.preset, "moons");
      await browser.drag(await getControlPosition("γ (gamma)"), await getControlPosition("γ (gamma)", 0.65));
      const after = await evaluateOnFigure(captureFigureState);
      assertResponded(before, after);
      await browser.pressRight();
      assertResponded(after, await evaluateOnFigure(captureFigureState));
      const { path } = getScreenshotOptions(name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, await browser.screenshot());
    });

    await t.test("a line fails on the rings, a polynomial succeeds, and a reload keeps that", async () => {
      const getStatus = async () => {
        assertDrawn(await evaluateOnFigure(captureFigureState));
        return evaluateOnFigure((figure) => figure.shadowRoot.querySelector(".status").textContent);
      };
      await clickControl("Reset");
      await clickControl("rings");
      await clickControl("linear");
      assert.match(await getStatus(), /not converged/i);
      await clickControl("polynomial");
      assert.match(await getStatus(), /^100% correct/);
      const { scene } = await evaluateOnFigure(captureFigureState);
      await browser.reload();
      assert.deepEqual((await evaluateOnFigure(captureFigureState)).scene, scene);
    });

    await t.test("Back and a reload keep a scene that is too large for a link", async () => {
      const getFirstValue = () =>
        evaluateOnFigure(async (figure) => {
          await figure.settled;
          return String(figure.scene.points?.[0][0]);
        });
      await evaluateOnFigure((figure) => {
        const points = Array.from({ length: 600 }, () => Array.from({ length: 200 }, Math.random));
        figure.scene = { points, labels: points.map((_, index) => index % 2), epochs: 1 };
      });
      const expected = await getFirstValue();
      assert.match(expected, /^0\./);
      await browser.reload();
      assert.equal(await getFirstValue(), expected);
      await browser.evaluate("new Promise((resolve) => { onpopstate = () => resolve(); history.back(); })");
      assert.equal((await evaluateOnFigure(captureFigureState)).scene.kernel, "polynomial");
    });

    await t.test("the prose elements follow the figure, and change it", async () => {
      const texts = await evaluateOnFigure(async (figure) => {
        const prose = document.createElement("p");
        prose.innerHTML = `<kt-value name="degree"></kt-value><kt-action set="degree=3">cubic</kt-action>
          <kt-lesson><kt-step>Step</kt-step></kt-lesson><kt-check name="cubic" goal="degree = 3"></kt-check>`;
        figure.after(prose);
        await figure.settled;
        prose.querySelector("kt-action").click();
        await new Promise((resolve) => prose.addEventListener("kt-answer", resolve));
        prose.remove();
        return [prose.firstChild.textContent, prose.lastChild.hasAttribute("done")];
      });
      assert.deepEqual(texts, ["3", true]);
    });

    await t.test("every plot exports as PNG and as SVG", async () => {
      const pictures = await evaluateOnFigure(async (figure) => {
        const exportPlot = async (plot) => {
          const png = await createImageBitmap(await figure.export("png", plot));
          const svg = new DOMParser().parseFromString(await (await figure.export("svg", plot)).text(), "image/svg+xml");
          return [plot, png.width > 200, svg.querySelectorAll("path").length > 0];
        };
        return Promise.all(figure.plots.map(exportPlot));
      });
      assert.deepEqual(
        pictures,
        ["boundary", "lift", "gram"].map((plot) => [plot, true, true]),
      );
    });

    await t.test("each scene gives the points, counts and weights that Node gives", async () => {
      for (const scene of [...PERCEPTRONS, ...FEATURE_SCENES]) {
        // As text, because a driver may round the numbers that it carries.
        const actual = await evaluateOnFigure(
          async (figure, [scene, fields]) => {
            figure.scene = scene;
            await figure.settled;
            return JSON.stringify(figure.model, fields);
          },
          [scene, COMPARED_FIELDS],
        );
        const expected = JSON.stringify(core.fit(scene), COMPARED_FIELDS);
        assert.deepEqual(JSON.parse(actual), JSON.parse(expected), JSON.stringify(scene));
      }
    });

    await t.test("in the example chapter, a number follows a drag and an arrow key", async () => {
      await browser.open(`${pathToFileURL(join(root, "dist/chapter/index.html"))}`);
      const [x, y] = await evaluateOnFigure(async () => {
        await document.getElementById("spirals").settled;
        const value = document.querySelector("main > p > [name=gamma]");
        value.scrollIntoView({ block: "center" });
        const { x, y } = value.getBoundingClientRect();
        return [x + 4, y + 8].map(Math.round);
      });
      await browser.drag([x, y], [x + 100, y]);
      const readState = () =>
        evaluateOnFigure(async () => {
          const figure = document.getElementById("spirals");
          await figure.settled;
          return [figure.scene, document.querySelector("main > p > [name=supportCount]").textContent];
        });
      const [dragged] = await readState();
      await browser.pressRight();
      const [scene, text] = await readState();
      assert.ok(scene.gamma > dragged.gamma && dragged.gamma > 0.1);
      assert.equal(text, String(core.fit(scene).alpha.filter(Boolean).length));
    });
  });
}
