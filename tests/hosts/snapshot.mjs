// The project as someone else would fetch it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cacheDirectory, root } from "../../scripts/setup.mjs";
import { createTempDirectory } from "./site.mjs";
import { captureOutput } from "./tools.mjs";

/** The URL of a git repository with one commit: the working tree as it is now, without what git ignores. */
export function createGitSnapshot() {
  const directory = createTempDirectory();
  const git = (...args) => captureOutput("git", ["--git-dir", directory, "--work-tree", root, ...args], { cwd: root });
  captureOutput("git", ["init", "--bare", directory]);
  git("add", "--all");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "--message", "Snapshot");
  return pathToFileURL(directory).href;
}

/** An environment in which Cargo compiles the dependencies once, not in every new directory. */
export const sharedTargetEnv = { ...process.env, CARGO_TARGET_DIR: join(cacheDirectory, "target") };
