// GitHub Pages: the workflow, and dist/ as a site.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/setup.mjs";
import { assertWorks } from "./figure.mjs";
import { createTempDirectory, openNewPage, serveDirectory } from "./site.mjs";
import { ensureCondaProgram } from "./tools.mjs";

test("the workflow passes actionlint", () => {
  ensureCondaProgram("actionlint", "1.7.12")([".github/workflows/pages.yml"], { cwd: root });
});

test("dist/ works under a project's path, and another site can link to its script", async (t) => {
  const [site, notes] = [createTempDirectory(), createTempDirectory()];
  cpSync(join(root, "dist"), join(site, "project"), { recursive: true });
  const projectUrl = `${await serveDirectory(t, site)}project/`;
  const script = `<script src="${projectUrl}kernel-trick.js"></script>`;
  writeFileSync(join(notes, "index.html"), `<!doctype html>${script}<kernel-trick></kernel-trick>`);

  const page = await openNewPage(t);
  for (const url of [projectUrl, await serveDirectory(t, notes)]) {
    await page.goto(url);
    await assertWorks(page.locator("kernel-trick"));
  }
});
