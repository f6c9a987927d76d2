// Compiles the core, and writes into build/ what the TypeScript imports from it.

import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, run } from "./setup.mjs";

/** @param {string} name */
const getBuildPath = (name) => join(root, "build", name);

/** @typedef {{ name: string, typescript: string, words?: string[], range?: number[], slider?: object, isInteger: boolean }} KeyDescriptor */

function optimizeCore() {
  const wasmOpt = join(root, "node_modules/binaryen/bin/wasm-opt");
  // Only this build reads the catalog. Similar functions compress well side by side, and badly once they are inlined.
  const passes = [
    "--remove-exports=getCatalog",
    "-Oz",
    "--one-caller-inline-max-function-size=20",
    "--reorder-functions-by-name",
  ];
  const options = ["--low-memory-unused", "--strip-producers", "--strip-target-features"];
  run(process.execPath, [
    wasmOpt,
    ...passes,
    ...options,
    getBuildPath("wasm_bg.wasm"),
    "-o",
    getBuildPath("small.wasm"),
  ]);
  return readFileSync(getBuildPath("small.wasm"));
}

function buildCodec() {
  const [target, directory] = ["wasm32-unknown-unknown", join(root, "target/codec")];
  const options = ["--quiet", "--release", "--target", target, "--target-dir", directory, "--locked"];
  run("cargo", ["build", "--package", "kernel-trick-codec", ...options]);
  return readFileSync(join(directory, target, "release/kernel_trick_codec.wasm"));
}

/**
 * @param {Buffer<ArrayBuffer>} codecBytes
 * @param {Buffer} core
 */
function compressCore(codecBytes, core) {
  const codec = /** @type {import("../www/engine/core-bytes.js").Codec} */ (
    /** @type {unknown} */ (new WebAssembly.Instance(new WebAssembly.Module(codecBytes)).exports)
  );
  new Uint8Array(codec.memory.buffer).set(core, codec.get_buffer(false));
  return Buffer.from(codec.memory.buffer, codec.get_buffer(true), codec.advance(core.length, false));
}

/**
 * Writes the module that www/engine/core-bytes.ts reads.
 * @param {string} name
 * @param {string} stamp
 * @param {Buffer} core
 * @param {Buffer<ArrayBuffer>} [codec] Without one, the core is not compressed.
 */
function writeCoreBytes(name, stamp, core, codec) {
  const declarations = [
    `codecBase64: string = "${codec?.toString("base64") ?? ""}"`,
    `coreBase64: string = "${(codec ? compressCore(codec, core) : core).toString("base64")}"`,
    `coreLength: number = ${core.length}`,
  ];
  writeFileSync(getBuildPath(name), stamp + declarations.map((text) => `export const ${text};\n`).join(""));
}

/** A development build skips the slow steps that only reduce the size. */
export async function buildWasm({ isDevelopment = false } = {}) {
  // Panic messages name their source files, but not the builder's home directory. In a release, the location of
  // every bounds check would add 14 KB.
  const flags = JSON.stringify([
    `--remap-path-prefix=${homedir()}=~`,
    ...(isDevelopment ? [] : ["-Zlocation-detail=none"]),
  ]);
  const cargo = ["--locked", "--config", `target.wasm32-unknown-unknown.rustflags=${flags}`];
  // That flag is not stable yet.
  const env = isDevelopment ? process.env : { ...process.env, RUSTC_BOOTSTRAP: "1" };
  const options = [
    "--mode",
    "no-install",
    "--target",
    "web",
    "--no-pack",
    "--out-dir",
    "../build",
    "--out-name",
    "wasm",
  ];
  run("wasm-pack", ["--quiet", "build", "wasm", ...options, "--", ...cargo], { env });

  const raw = readFileSync(getBuildPath("wasm_bg.wasm"));
  const codec = isDevelopment ? undefined : buildCodec();
  const stamp = `// ${createHash("sha256")
    .update(raw)
    .update(codec ?? "")
    .digest("hex")}\n`;
  if (!existsSync(getBuildPath("bytes.ts")) || !readFileSync(getBuildPath("bytes.ts"), "utf8").startsWith(stamp)) {
    const core = isDevelopment ? raw : optimizeCore();
    writeCoreBytes("plain-bytes.ts", stamp, core);
    writeCoreBytes("bytes.ts", stamp, core, codec);
  }

  const wasm = await import(pathToFileURL(getBuildPath("wasm.js")).href);
  wasm.initSync({ module: raw });
  writeCatalog(wasm.getCatalog(), new wasm.SceneHandle({}).getDefaults());
}

/**
 * Writes the scene's type, the controls' ranges and the limits, from the key table in Rust.
 * @param {[keys: KeyDescriptor[], kernels: object[], limits: [string, number][], learners: [string, string[]][]]} catalog
 * @param {object} defaults
 */
function writeCatalog([keys, kernels, limits, learners], defaults) {
  const fields = keys.map(({ name, typescript }) => `  ${name}?: ${typescript};\n`);
  // tsify names these as Rust does wherever another type refers to them.
  const aliases = [
    "export type Point = [number, number]",
    "export type Line = number[]",
    "export type Bounds = { left: number; right: number; bottom: number; top: number }",
    "type Error = CoreError",
    "type Options = TableOptions",
    "type Column = TableColumn",
    "type Skipped = SkippedRow",
  ];
  const scene = `export interface Scene {\n${fields.join("")}}`;
  appendFileSync(getBuildPath("wasm.d.ts"), `\n${scene}\n${aliases.join(";\n")};\n`);

  const specs = keys.map(({ name, typescript, words, range, slider, isInteger }) => {
    if (slider) return [name, { slider: { ...slider, whole: isInteger, range } }];
    return [name, typescript === "boolean" ? { flag: true } : { words }];
  });
  const source = `import type { KernelDescriptor, Scene, Slider } from "./wasm.js";

export interface Spec {
  slider?: Slider & { whole: boolean; range: number[] };
  words?: string[];
  flag?: boolean;
}
export const KEYS: Record<keyof Scene, Spec> = ${JSON.stringify(Object.fromEntries(specs))};
export const KERNELS = ${JSON.stringify(kernels)} as unknown as KernelDescriptor[];
export const LIMITS = ${JSON.stringify(Object.fromEntries(limits))};
export const LEARNERS: Record<"classification" | "regression", NonNullable<Scene["learner"]>[]> = ${JSON.stringify(Object.fromEntries(learners))};
export const DEFAULTS = ${JSON.stringify(defaults)} satisfies Scene;
`;
  writeFileSync(getBuildPath("catalog.ts"), source);
}
