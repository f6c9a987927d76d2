// The notebook widget in a real JupyterLab.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { assertDrawn, assertFollowsTheme, assertWorks, captureFigureState } from "./figure.mjs";
import { copyExample, createTempDirectory, getScreenshotOptions, openNewPage } from "./site.mjs";
import { installWheel } from "./wheel.mjs";

installWheel();

/** Starts JupyterLab on the example, with none of the user's settings, and gives the notebook's url. */
async function startJupyter(t) {
  const [home, token] = [createTempDirectory(), randomUUID()];
  const env = { ...process.env, HOME: home, JUPYTER_TOKEN: token };
  const flags = ["--no-browser", "--ip=127.0.0.1", "--allow-root", "--expose-app-in-browser"];
  const offlineFlags = [
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const server = spawn("jupyter-lab", [...flags, ...offlineFlags], { cwd: copyExample("jupyter", {}), env });
  const exited = once(server, "exit");
  t.after(() => server.kill() && exited);
  const log = [];
  for await (const line of createInterface(server.stderr)) {
    log.push(line);
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (!url) continue;
    // A log that nobody reads would fill its pipe and stall the server.
    setImmediate(() => server.stderr.resume());
    return `${url[0]}/lab/tree/rings.ipynb?token=${token}`;
  }
  throw new Error(log.join("\n"));
}

test("in JupyterLab", async (t) => {
  const url = await startJupyter(t);
  const page = await openNewPage(t, { viewport: { width: 1400, height: 1300 } });
  await page.goto(url);
  const executeCommand = (name, args) =>
    page.evaluate((call) => void jupyterapp.commands.execute(...call), [name, args]);
  const figure = page.locator("kernel-trick").first();
  const cells = page.locator(".jp-CodeCell");

  /** Runs code in the notebook's last cell, and gives what it prints. */
  async function runCell(code) {
    const last = (await cells.count()) - 1;
    await cells.nth(last).getByRole("textbox").fill(`${code}\nprint("done")`);
    await executeCommand("notebook:run-cell-and-insert-below");
    await cells.nth(last + 1).waitFor();
    const output = cells.nth(last).locator(".jp-OutputArea");
    await output
      .getByText(/done\s*$|Error/)
      .first()
      .waitFor();
    return (await output.innerText()).replace(/\s*done\s*$/, "");
  }

  /** Each step builds on the last, so the first to fail ends the test. */
  async function runStep(name, check) {
    const checked = check();
    await t.test(name, () => checked);
    await checked;
  }

  await runStep("Run All shows the figure, and the next cell gets its model", async () => {
    await page.getByText("Python 3 (ipykernel) | Idle").waitFor();
    await executeCommand("notebook:run-all-cells");
    await page.getByText(/gamma 4: 100% correct with \d+ points/).waitFor();
    assertDrawn(await figure.evaluate(captureFigureState));
    await page.screenshot(getScreenshotOptions("jupyter-light"));
    await executeCommand("notebook:insert-cell-below");
  });

  await runStep("the reader's change reaches Python", async () => {
    const { scene, alpha } = await assertWorks(figure);
    const output = await runCell('print([(await figure.settled())["alpha"], figure.scene["gamma"]])');
    assert.deepEqual(JSON.parse(output), [alpha, scene.gamma]);
  });

  await runStep("keys in the figure are not the notebook's shortcuts", async () => {
    const before = await page.locator(".jp-Cell").count();
    for (const key of "abddx") await figure.getByRole("application").press(key);
    assert.equal(await page.locator(".jp-Cell").count(), before);
  });

  await runStep("a change in Python reaches the figure, and clears the old model", async () => {
    const output = await runCell(
      'figure.update(kernel="poly"); print(figure.model, (await figure.settled())["scene"]["kernel"])',
    );
    assert.equal(output, "None polynomial");
    const state = await figure.evaluate(captureFigureState);
    assertDrawn(state);
    assert.equal(state.scene.kernel, "polynomial");
  });

  await runStep("the response to a superseded scene is dropped", async () => {
    const code = "import time; figure.update(degree=3); time.sleep(2); figure.update(degree=2)";
    assert.equal(await runCell(`${code}; print((await figure.settled())["scene"]["degree"])`), "2");
  });

  await runStep("a validation error is raised in Python, and the next scene works", async () => {
    assert.match(
      await runCell("figure.update(gamma=-1); await figure.settled()"),
      /SceneError: gamma is -1, but must be a number/,
    );
    assert.equal(await runCell('figure.update(gamma=1); print((await figure.settled())["scene"]["gamma"])'), "1");
  });

  await runStep("the figure follows the notebook's theme", async () => {
    await figure.scrollIntoViewIfNeeded();
    await assertFollowsTheme(figure, () => executeCommand("apputils:change-theme", { theme: "JupyterLab Dark" }));
    await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
    await page.screenshot(getScreenshotOptions("jupyter-dark"));
  });

  await runStep("the digits are classified with every feature and class", async () => {
    await runCell("from sklearn.datasets import load_digits");
    await runCell("digits = KernelTrick(*load_digits(return_X_y=True), holdout=0.3); display(digits)");
    await runCell("model = await digits.settled(60)");
    const output = await runCell('print([len(model["points"][0]), len(model["models"]), model["holdoutAccuracy"]])');
    const [featureCount, modelCount, holdoutAccuracy] = JSON.parse(output);
    assert.deepEqual([featureCount, modelCount], [64, 10]);
    assert.ok(holdoutAccuracy > 0.96, `holdoutAccuracy is ${holdoutAccuracy}.`);
    await page.locator("kernel-trick").last().screenshot(getScreenshotOptions("jupyter-digits"));
  });

  await runStep("real-valued y gives scikit-learn's kernel ridge regression", async () => {
    await runCell("from sklearn.kernel_ridge import KernelRidge; heights = np.sin(3 * X[:, 0])");
    await runCell("regression = KernelTrick(X, heights, gamma=2); display(regression)");
    await runCell('expected = KernelRidge(alpha=0.1, kernel="rbf", gamma=2).fit(X, heights).dual_coef_');
    assert.equal(await runCell('print(np.allclose((await regression.settled())["alpha"], expected))'), "True");
  });

  await runStep("another figure takes 20,000 points, and shares the worker", async () => {
    await runCell("points = np.random.default_rng(0).normal(size=(20_000, 2))");
    await runCell("large = KernelTrick(points, points[:, 0] > 0, epochs=1); display(large)");
    assert.equal(await runCell('print(len((await large.settled(60))["alpha"]))'), "20000");
    assert.equal(page.workers().filter((worker) => worker.url().startsWith("blob:")).length, 1);
  });
});
