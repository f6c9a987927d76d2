// `npm run test:hosts`: the figure in real hosts, other browsers and installed packages.
// After a build, `node tests/hosts/run.mjs reveal quarto` runs only those files.

import { ensureChromium } from "../../scripts/chromium.mjs";
import { installPackages, run } from "../../scripts/setup.mjs";

installPackages(import.meta.dirname);
ensureChromium();

const names = process.argv.length > 2 ? process.argv.slice(2) : ["*"];
// One file at a time, because each installs the tools that it needs, and some share them.
const options = ["--test", "--test-reporter=spec", "--test-concurrency=1"];
run(process.execPath, [...options, ...names.map((name) => `${name}.test.mjs`)], { cwd: import.meta.dirname });
