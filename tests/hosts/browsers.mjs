// Three browser engines behind the same few calls. Each has a driver of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { Builder, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { openNewPage } from "./site.mjs";
import { ensureDebianProgram } from "./tools.mjs";

const viewport = { width: 1280, height: 900 };

/** Playwright's pages and Puppeteer's have these calls in common. */
function adaptPage(page, version) {
  return {
    version,
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    pressRight: () => page.keyboard.press("ArrowRight"),
    screenshot: async () => Buffer.from(await page.screenshot()),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 5 });
      await page.mouse.up();
    },
  };
}

async function chromium(t) {
  const page = await openNewPage(t, { viewport });
  return adaptPage(page, page.context().browser().version());
}

async function firefox(t) {
  const executablePath = process.env.FIREFOX ?? ensureDebianProgram("firefox-esr", ["firefox-esr"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: viewport });
  t.after(() => browser.close());
  return adaptPage(await browser.newPage(), await browser.version());
}

async function webkit(t) {
  const webDriver = ensureDebianProgram("WebKitWebDriver", ["webkit2gtk-driver"]);
  ensureDebianProgram("xauth", ["xauth"]);
  const port = await findFreePort("127.0.0.1");
  // WebKitGTK has no headless mode. It gets a process group, so that the display ends with it.
  const display = ["--auto-servernum", "--server-args=-screen 0 1400x1100x24"];
  const server = spawn(ensureDebianProgram("xvfb-run", ["xvfb"]), [...display, webDriver, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  t.after(() => process.kill(-server.pid) && exited);
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, 60_000);
  const driver = await new Builder().usingServer(url).withCapabilities({ browserName: "MiniBrowser" }).build();
  await driver.manage().window().setRect(viewport);
  const at = ([x, y]) => ({ x, y });
  return {
    version: (await driver.getCapabilities()).getBrowserVersion(),
    open: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    evaluate: (expression) => driver.executeScript(`return ${expression}`),
    pressRight: () => driver.actions().sendKeys(Key.ARROW_RIGHT).perform(),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    drag: (from, to) => driver.actions().move(at(from)).press().move(at(to)).release().perform(),
  };
}

export const BROWSERS = { chromium, firefox, webkit };
