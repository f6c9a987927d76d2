// Finds or installs Chromium, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { run, runInShell } from "./setup.mjs";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const BROWSER_PATHS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** @param {string} program */
export function findOnPath(program) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((directory) => join(directory, program))
    .find(existsSync);
}

/**
 * Installs Debian packages, where that needs no password. Returns whether it could.
 * @param {string[]} packages
 */
export function installAptPackages(packages) {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["-qq", "update"], { env });
  run("apt-get", ["-qq", "install", "--yes", "--no-install-recommends", ...packages], { env });
  return true;
}

function findChromium() {
  return [process.env.CHROMIUM, ...BROWSER_NAMES.map(findOnPath), ...BROWSER_PATHS, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

/** The path of the browser. Playwright's own copy goes into the user's cache, and needs no root. */
export function ensureChromium() {
  // Ubuntu's package of this name is only a pointer to a snap.
  const isDebian = existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  if (!findChromium() && !(isDebian && installAptPackages(["chromium", "fonts-dejavu-core"]))) {
    runInShell("npx playwright-core install --no-shell chromium");
  }
  return findChromium();
}

/** @param {string[]} [args] */
export function launchChromium(args = []) {
  return chromium.launch({ executablePath: ensureChromium(), args: ["--disable-quic", ...args] });
}
