// The crates as another project's git dependencies.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/setup.mjs";
import { core } from "./figure.mjs";
import { createTempDirectory } from "./site.mjs";
import { createGitSnapshot, sharedTargetEnv } from "./snapshot.mjs";
import { captureOutput } from "./tools.mjs";

const cwd = createTempDirectory();
const runCargo = (args, env) => captureOutput("cargo", args, { cwd, env: { ...sharedTargetEnv, ...env } });
runCargo(["init", "--name", "consumer", "--vcs", "none"]);
const gitUrl = createGitSnapshot();
for (const crate of ["kernel-trick", "kernel-methods"]) runCargo(["add", crate, "--git", gitUrl]);

test("the example runs natively, and trains as the WebAssembly does", () => {
  cpSync(join(root, "examples/rings.rs"), join(cwd, "src/main.rs"));
  const stdout = runCargo(["run"]);
  for (const kernel of ["linear", "polynomial", "rbf"]) {
    const updates = core.fit({ kernel }).counts.reduce((sum, count) => sum + count);
    assert.match(stdout, new RegExp(`^${kernel}: \\d+% correct after ${updates} updates`, "m"));
  }
});

test("the library crate gives the weights that the WebAssembly gives", () => {
  cpSync(join(root, "tests/hosts/consumer/methods.rs"), join(cwd, "src/main.rs"));
  assert.deepEqual(JSON.parse(runCargo(["run"])), core.fit({ preset: "moons", learner: "svm", gamma: 1, c: 10 }).alpha);
});

test("rustdoc has no warnings", () => {
  // Cargo silences a dependency's warnings, so this runs in the checkout.
  const manifest = ["--manifest-path", join(root, "Cargo.toml")];
  runCargo(["doc", "--locked", "--no-deps", "--workspace", ...manifest], { RUSTDOCFLAGS: "-D warnings" });
});
