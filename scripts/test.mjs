// `npm test`: every check that needs only Rust, Node and Chromium.

import { run, runInShell } from "./setup.mjs";

await import("./build.mjs");
(await import("./chromium.mjs")).ensureChromium();

const denyWarnings = ["--", "-D", "warnings"];
run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", ...denyWarnings]);
// One at a time, because the codec needs its dependencies without `std`.
for (const name of ["kernel-trick-wasm", "kernel-trick-codec"]) {
  run("cargo", ["clippy", "--locked", "--package", name, "--target", "wasm32-unknown-unknown", ...denyWarnings]);
}
runInShell("npx biome check --error-on-warnings");
runInShell("npx tsc");
run("cargo", ["test", "--locked", "--workspace"]);
run(process.execPath, ["--test", "--test-reporter=spec", "tests/{state,web}/**/*.test.mjs"]);
