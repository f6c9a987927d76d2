// The time until the page shows its first picture, and until the live figure replaces it, on a slow link.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../scripts/chromium.mjs";

const NETWORK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const RUN_COUNT = 5;

/** Runs in the page. The picture counts as shown once the frame after its last byte has been painted. */
function recordTimes() {
  const result = { pictureMs: 0, liveMs: 0, layoutShift: 0 };
  Object.assign(window, { result });
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) result.layoutShift += Reflect.get(entry, "value");
  }).observe({ type: "layout-shift" });
  /** @param {"pictureMs" | "liveMs"} name */
  const recordAfterPaint = (name) =>
    requestAnimationFrame(() => setTimeout(() => Object.assign(result, { [name]: result[name] || performance.now() })));
  new MutationObserver(() => {
    if (!document.getElementById("menu")) return;
    recordAfterPaint(document.getElementById("first-picture") ? "pictureMs" : "liveMs");
  }).observe(document, { childList: true, subtree: true });
}

export async function measureFirstPicture() {
  const body = gzipSync(readFileSync(new URL("../dist/index.html", import.meta.url)));
  const headers = { "content-type": "text/html", "content-encoding": "gzip" };
  const server = createServer((_, response) => response.writeHead(200, headers).end(body)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await launchChromium();
  try {
    const results = [];
    for (let run = 0; run < RUN_COUNT; run++) {
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      const session = await page.context().newCDPSession(page);
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", NETWORK);
      await page.addInitScript(recordTimes);
      await page.goto(`http://127.0.0.1:${port}/`);
      results.push(await (await page.waitForFunction("result.liveMs && result")).jsonValue());
      await page.close();
    }
    console.log("\nThe first picture, at 1.6 Mbit/s with 150 ms of latency:");
    console.table(results);
  } finally {
    await browser.close();
    server.close();
  }
}
