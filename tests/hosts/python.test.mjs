// The Python package: its source, and its wheel with the newest and the oldest dependencies.

import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/setup.mjs";
import { createTempDirectory } from "./site.mjs";
import { captureOutput, ensurePython } from "./tools.mjs";
import { installWheel } from "./wheel.mjs";

installWheel();

test("all the Python passes ruff, and the package passes mypy --strict", () => {
  captureOutput("ruff", ["check", "--no-cache"], { cwd: root });
  captureOutput("ruff", ["format", "--check", "--no-cache"], { cwd: root });
  captureOutput("mypy", ["--strict", "--cache-dir", createTempDirectory(), "src"], { cwd: join(root, "python") });
});

function runPytest(requirementsFile, flags) {
  const pytest = join(ensurePython(requirementsFile), "pytest");
  captureOutput(pytest, ["-p", "no:cacheprovider", ...flags, join(root, "python/tests")], {
    cwd: createTempDirectory(),
  });
}

test("the installed wheel passes the package's tests", () => runPytest("requirements.txt", ["-W", "error"]));

test("it also passes them at the lower bounds of its dependencies", () => runPytest("requirements-lowest.txt", []));
