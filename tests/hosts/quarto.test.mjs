// With embed-resources, Quarto puts the script inside the page.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFollowsTheme, assertWorks } from "./figure.mjs";
import { assertProseWorks } from "./prose.mjs";
import { copyExample, createTempDirectory, getScreenshotOptions, openNewPage } from "./site.mjs";
import { ensureCondaProgram } from "./tools.mjs";

const quarto = ensureCondaProgram("quarto", "1.9.38");

test("a Quarto page is one file that works offline, in either theme", async (t) => {
  const cwd = copyExample("quarto");
  quarto(["render", "notes.qmd"], { cwd });
  const alone = join(createTempDirectory(), "notes.html");
  cpSync(join(cwd, "notes.html"), alone);

  const page = await openNewPage(t, { offline: true });
  await page.goto(pathToFileURL(alone).href);
  const figure = page.locator("kernel-trick");
  await assertWorks(figure);
  await assertProseWorks(page, figure);
  await page.screenshot(getScreenshotOptions("quarto-light"));
  await assertFollowsTheme(figure, () => page.locator(".quarto-color-scheme-toggle").click());
  await page.screenshot(getScreenshotOptions("quarto-dark"));
});
