// Bundles www/ and the compiled core into dist/.

import { chmodSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { minify } from "terser";
import { insertFirstPicture } from "./first-picture.mjs";
import { root, run } from "./setup.mjs";

const LIMIT_KB = 400;

/** Imports a style sheet as minified text. @type {esbuild.Plugin} */
const cssAsText = {
  name: "css-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await esbuild.build({ ...commonOptions, entryPoints: [path], plugins: [] });
      return { contents: outputFiles[0]?.text.trim(), loader: "text" };
    });
  },
};

/** For the modules that run in Node, where start-up time matters more than size. @type {esbuild.Plugin} */
const uncompressedCore = {
  name: "uncompressed-core",
  setup(build) {
    build.onResolve({ filter: /build\/bytes\.js$/ }, () => ({ path: join(root, "build/plain-bytes.ts") }));
  },
};

/** @satisfies {esbuild.BuildOptions} */
const commonOptions = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  write: false,
  target: ["es2022", "safari16.4", "chrome117", "firefox121"],
  loader: { ".html": "text" },
  logOverride: { "empty-import-meta": "silent" },
  plugins: [cssAsText],
};

/** @type {esbuild.BuildOptions} */
const nodeOptions = { format: "esm", plugins: [cssAsText, uncompressedCore] };

/** The command imports dist/render.mjs, and so holds no second copy of the core. @type {esbuild.BuildOptions} */
const commandOptions = {
  format: "esm",
  platform: "node",
  banner: { js: "#!/usr/bin/env node" },
  external: ["kernel-trick/render"],
};

/**
 * @param {string} entry
 * @param {esbuild.BuildOptions} [options]
 */
async function bundle(entry, options = {}) {
  const { outputFiles } = await esbuild.build({ ...commonOptions, ...options, entryPoints: [entry], write: false });
  return outputFiles[0]?.text ?? "";
}

/**
 * A script in pure ASCII, which reads the same in a page with any charset. esbuild escapes all but tagged templates
 * and regular expressions.
 * @param {string} entry
 * @param {esbuild.BuildOptions} [options]
 */
async function bundleScript(entry, options) {
  const text = await bundle(entry, options);
  return text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A development build has no size limit. */
export async function bundleAll({ isDevelopment = false } = {}) {
  const worker = await bundleScript("www/engine/worker.ts");
  const define = { WORKER_SOURCE: JSON.stringify(worker) };
  const bundled = await bundleScript("www/global.ts", { define });
  // Terser's output compresses better than esbuild's.
  const script = isDevelopment
    ? bundled
    : ((await minify(bundled, { compress: false, format: { ascii_only: true } })).code ?? "");
  const app = await bundleScript("www/page/main.ts");
  const style = (await bundle("www/page/page.css", { plugins: [] })).trim();
  const renderer = await bundle("www/render/first-picture.ts", {
    ...nodeOptions,
    format: "iife",
    define,
    globalName: "firstPicture",
  });
  const template = await insertFirstPicture(readFileSync(join(root, "index.html"), "utf8"), renderer);
  // Replaced by functions, because a `$` in a replacement string has a meaning of its own.
  const page = template
    .replace('<link rel="stylesheet" href="www/page/page.css">', () => `<style>${style}</style>`)
    .replace(
      /<script id="figure-script" src=.*>/,
      () => `<script id="figure-script">${assertInlinable(script)}</script>`,
    )
    .replace(/<script src="www.*>/, () => `<script>${assertInlinable(app)}</script>`);

  run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"]);
  writeDataTypes();
  const files = {
    "kernel-trick.js": script,
    "kernel-trick.mjs": await bundleScript("www/index.ts", { define, format: "esm" }),
    "core.mjs": await bundleScript("www/core.ts", nodeOptions),
    "render.mjs": await bundleScript("www/render/index.ts", nodeOptions),
    "command.mjs": await bundleScript("www/render/command.ts", commandOptions),
    "index.html": page,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, "dist", name), text);
  chmodSync(join(root, "dist/command.mjs"), 0o755);
  publishChapter();
  if (!isDevelopment) reportSize(script, worker);
}

/** Copies the example chapter into the site, where it shares the site's script. */
function publishChapter() {
  cpSync(join(root, "examples/chapter"), join(root, "dist/chapter"), { recursive: true });
  const path = join(root, "dist/chapter/index.html");
  writeFileSync(path, readFileSync(path, "utf8").replace('src="kernel-trick.js"', 'src="../kernel-trick.js"'));
}

/** The core's declarations without the bindings, which are private and need libraries that a user may not have. */
function writeDataTypes() {
  const all = readFileSync(join(root, "build/wasm.d.ts"), "utf8");
  const bindings = /^export class .*(?=^export interface Scene )/ms;
  mkdirSync(join(root, "dist/types/build"), { recursive: true });
  writeFileSync(join(root, "dist/types/build/wasm.d.ts"), all.replace(bindings, ""));
}

/** @param {string} script */
function assertInlinable(script) {
  // After "<!--", a later "<script" would make the browser read past the closing tag.
  if (/<script/i.test(script)) throw new Error('A script that holds "<script" cannot be put in a page.');
  return script;
}

/**
 * @param {string} script
 * @param {string} worker
 */
function reportSize(script, worker) {
  const getSizeKb = (/** @type {string | Buffer} */ text) => gzipSync(text, { level: 9 }).length / 1000;
  const [total, core] = [getSizeKb(script), getSizeKb(readFileSync(join(root, "build/bytes.ts")))];
  const parts = {
    "the Rust core": core,
    "the element": total - core - getSizeKb(worker),
    "the worker": getSizeKb(worker),
  };
  const list = Object.entries(parts).map(([name, kb]) => `${name} ${kb.toFixed(1)}`);
  console.log(`dist/kernel-trick.js: ${total.toFixed(1)} KB gzipped (${list.join(", ")})`);
  if (total > LIMIT_KB) {
    console.error(`That is over the limit of ${LIMIT_KB} KB.`);
    process.exitCode = 1;
  }
}
