// The Python package, built and installed for the programs that a test starts.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/setup.mjs";
import { createTempDirectory } from "./site.mjs";
import { activatePython, captureOutput } from "./tools.mjs";

export function installWheel() {
  activatePython();
  const [wheelDirectory, packageDirectory] = [createTempDirectory(), createTempDirectory()];
  captureOutput("python", ["-m", "build", "--wheel", "--outdir", wheelDirectory, join(root, "python")]);
  const wheel = join(wheelDirectory, readdirSync(wheelDirectory)[0]);
  // A separate directory, so that the cached Python never holds an old wheel.
  captureOutput("pip", ["install", "--no-deps", "--target", packageDirectory, wheel]);
  process.env.PYTHONPATH = packageDirectory;
}
