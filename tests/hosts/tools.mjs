// Installs the programs that the tests drive, once, and outside the checkout.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findOnPath, installAptPackages } from "../../scripts/chromium.mjs";
import { addToPath, cacheDirectory, root } from "../../scripts/setup.mjs";

/**
 * What a program prints. If it fails, the error holds all that it said.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").ExecFileSyncOptions} [options]
 */
export function captureOutput(command, args, options = {}) {
  try {
    return execFileSync(command, args, { stdio: "pipe", maxBuffer: 1e8, ...options, encoding: "utf8" });
  } catch (error) {
    const { message, stdout = "" } = /** @type {Error & { stdout?: string }} */ (error);
    throw new Error(`${message}\n${stdout}`);
  }
}

/**
 * A directory in the cache that `install` has filled. One that was left half full is filled again.
 * @param {string} name
 * @param {(directory: string) => void} install
 */
function installOnce(name, install) {
  const directory = join(cacheDirectory, name);
  const done = join(directory, "installed");
  if (!existsSync(done)) {
    rmSync(directory, { recursive: true, force: true });
    install(directory);
    writeFileSync(done, "");
  }
  return directory;
}

/**
 * The `bin` directory of a Python with the packages in the requirements file `name`.
 * @param {string} name
 */
export function ensurePython(name) {
  const requirements = join(root, "tests/hosts", name);
  const hash = createHash("sha256").update(readFileSync(requirements)).digest("hex").slice(0, 12);
  const directory = installOnce(`python-${hash}`, (directory) => {
    captureOutput("python3", ["-m", "venv", directory]);
    captureOutput(join(directory, "bin/pip"), ["install", "--requirement", requirements]);
  });
  return join(directory, "bin");
}

/** Puts a Python with the packages of requirements.txt first on the path. */
export function activatePython() {
  addToPath(ensurePython("requirements.txt"));
}

/**
 * A function that runs a program: the one on the path, or else this version from conda-forge.
 * @param {string} program
 * @param {string} version
 * @returns {(args: string[], options?: object) => string}
 */
export function ensureCondaProgram(program, version) {
  if (findOnPath(program)) return (args, options) => captureOutput(program, args, options);
  if (!findOnPath("micromamba"))
    throw new Error(`This test needs ${program} on the path, or micromamba to install it.`);
  const directory = installOnce(`${program}-${version}`, (directory) => {
    const channel = ["--override-channels", "--channel", "conda-forge"];
    captureOutput("micromamba", ["create", "--yes", "--prefix", directory, ...channel, `${program}=${version}`]);
  });
  return (args, options) => captureOutput("micromamba", ["run", "--prefix", directory, program, ...args], options);
}

/**
 * The path of a program, after installing these Debian packages if it is missing.
 * @param {string} program
 * @param {string[]} packages
 */
export function ensureDebianProgram(program, packages) {
  if (!findOnPath(program) && !installAptPackages(packages)) {
    throw new Error(`This test needs ${program} on the path. On Debian: apt-get install ${packages.join(" ")}`);
  }
  return findOnPath(program);
}
