// The stand-alone page around the figure: the address bar, lessons, sharing and presenting.

import { getFigure } from "../element/internals.js";
import type { KernelTrickElement } from "../element.js";
import { syncBrowserHistory } from "./browser-history.js";
import { LessonRunner } from "./lessons.js";
import { byId } from "./menu.js";
import { initPresentationMode } from "./presentation.js";
import { openShareMenu } from "./share.js";

const figure = document.querySelector("kernel-trick") as KernelTrickElement;
// Taken before anything has changed it, to be saved as a file of its own.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;
pristine.querySelector("#first-picture")?.remove();

const lessons = new LessonRunner(figure);
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme(): void {
  const { theme = "auto" } = getFigure(figure).scene;
  document.documentElement.classList.toggle("dark", theme === "auto" ? systemIsDark.matches : theme === "dark");
}

followTheme();
systemIsDark.onchange = followTheme;
figure.addEventListener("scene-change", followTheme);
syncBrowserHistory(figure);
figure.settled.then(() => document.getElementById("first-picture")?.remove());
initPresentationMode(byId("present-button"));
byId("lessons-button").onclick = () => lessons.openMenu();
byId("share-button").onclick = () => openShareMenu(figure, pristine);

// The figure takes what is dropped or pasted on it; here the whole page does.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = event.defaultPrevented ? [] : [...(event.dataTransfer?.files ?? [])];
  event.preventDefault();
  if (files.length > 0) figure.open(files);
});
addEventListener("paste", (event) => {
  const source = event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0];
  const isForOthers = event.composedPath().some((target) => target === figure || target === byId("menu"));
  if (source && !isForOthers) figure.open(source);
});
