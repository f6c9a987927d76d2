// Installs what the build needs beyond Rust and Node. It runs before any package is installed, so it imports none.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

const WASM_PACK_VERSION = "0.15.1";
const WASM_TARGET = "wasm32-unknown-unknown";

export const root = dirname(import.meta.dirname);
/** Tools are kept outside the checkout, so that a fresh clone does not compile them again. */
export const cacheDirectory = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "kernel-trick");

/**
 * Runs a program in the project's root directory, and exits if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: "inherit", ...options });
  if (status === 0) return;
  console.error(error ? `Could not start ${command}. Is it installed?` : `Failed: ${[command, ...args].join(" ")}`);
  process.exit(status ?? 1);
}

/**
 * Runs a fixed command line in a shell, which npm and npx need on Windows, where they are batch files.
 * @param {string} commandLine
 */
export function runInShell(commandLine, cwd = root) {
  run(commandLine, [], { shell: true, cwd });
}

/** @param {string} directory */
export function addToPath(directory) {
  process.env.PATH = directory + delimiter + process.env.PATH;
}

/** Runs `npm ci` in `directory` if its lock file is newer than its packages. */
export function installPackages(directory = root) {
  /** @param {string} name */
  const getModifiedTime = (name) => statSync(join(directory, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const installedTime = getModifiedTime("node_modules/.package-lock.json");
  if (installedTime === 0 || installedTime < getModifiedTime("package-lock.json")) {
    runInShell("npm ci --include=dev --ignore-scripts", directory);
  }
}

/**
 * @param {string} crate
 * @param {string} version
 * @param {string} program
 */
function installCrate(crate, version, program) {
  const directory = join(cacheDirectory, `${crate}-${version}`);
  const registry = join(directory, ".crates.toml");
  if (!existsSync(registry) || !readFileSync(registry, "utf8").includes(crate)) {
    console.log(`Compiling ${program} ${version}. This takes a minute or two, once.`);
    const options = ["--version", version, "--bin", program, "--locked", "--debug", "--root", directory];
    run("cargo", ["install", crate, ...options]);
  }
  addToPath(join(directory, "bin"));
}

export function installTools() {
  installPackages();

  const library = spawnSync("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { encoding: "utf8" });
  if (!existsSync(library.stdout?.trim() ?? "")) run("rustup", ["target", "add", WASM_TARGET]);

  // The program's version must equal the crate's.
  const lockFile = readFileSync(join(root, "Cargo.lock"), "utf8");
  const bindgenVersion = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lockFile)?.[1] ?? "";
  installCrate("wasm-bindgen-cli", bindgenVersion, "wasm-bindgen");
  installCrate("wasm-pack", WASM_PACK_VERSION, "wasm-pack");
}
