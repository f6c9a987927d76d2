// The Share menu: every way to take this scene elsewhere.

import { html, nothing, type TemplateResult } from "lit";
import type { KernelTrickElement } from "../element.js";
import { byId, showMenu } from "./menu.js";
import { formatActionMarkup, formatStepMarkup } from "./prose-markup.js";

/** Chat and mail programs start to cut links at about this length. */
const LONGEST_LINK = 2000;
const PLOT_NAMES: Record<string, string> = { gram: "Gram", steps: "mistakes" };

export function openShareMenu(figure: KernelTrickElement, pristine: HTMLElement): void {
  const link = `${location.href.split("#")[0]}#${figure.link}`;
  const isPrivate =
    !/^https?:$/.test(location.protocol) ||
    /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1\])$/.test(location.hostname);
  const drawback = isPrivate
    ? "This page is on your own machine, so a link to it would reach nobody else."
    : link.length > LONGEST_LINK &&
      `This link has ${link.length.toLocaleString("en")} characters, and may be cut short when pasted.`;

  const report = (status: string, text?: string) => showMenu("Share", content(status, text));
  const copy = (label: string, text: () => string, isPrimary = false) => {
    const write = async () => {
      try {
        await navigator.clipboard.writeText(text());
        report("Copied.", text());
      } catch {
        report("This page may not use the clipboard. Copy it from here:", text());
      }
    };
    return html`<button class=${isPrimary ? "primary" : ""} @click=${write}>${label}</button>`;
  };
  const save = (label: string, name: string, make: () => string | Promise<Blob>, isPrimary = false) => {
    const write = async () => {
      try {
        download(name, await make());
        report(`Saved ${name}.`);
      } catch (error) {
        report((error as Error).message);
      }
    };
    return html`<button class=${isPrimary ? "primary" : ""} @click=${write}>${label}</button>`;
  };

  function content(status: string, text?: string): TemplateResult {
    const ways = [
      copy("Copy the link", () => link, !drawback),
      save("Save as one HTML file", "kernel-trick.html", () => pageWith(figure, pristine), Boolean(drawback)),
    ];
    const pictures = figure.plots.flatMap((plot) =>
      (["png", "svg"] as const).map((format) =>
        save(`${PLOT_NAMES[plot] ?? plot} ${format.toUpperCase()}`, `kernel-trick-${plot}.${format}`, () =>
          figure.export(format, plot),
        ),
      ),
    );
    const { counts, models } = figure.model ?? {};
    const hasScript = counts && !models;
    return html`<h3>This scene</h3>
      <p>${drawback || ""} The HTML file holds the whole page, and works offline.</p>
      <div class="row">${drawback ? ways.reverse() : ways}</div>
      <h3>In your own notes</h3>
      <p>Put the script beside your page, and paste the snippet. Where scripts are stripped, use the iframe${isPrivate ? ", with the address of a public copy of this page" : ""}.</p>
      <div class="row">
        ${copy("Copy the snippet", () => snippet(figure))}
        ${save("Save kernel-trick.js", "kernel-trick.js", () => byId("figure-script").textContent ?? "")}
        ${copy("Copy an iframe", () => iframe(link))}
        ${copy("Copy as a lesson step", () => formatStepMarkup(figure))}
        ${copy("Copy as a phrase", () => formatActionMarkup(figure))}
      </div>
      <h3>Pictures</h3>
      <div class="row">${pictures}</div>
      <h3>Data</h3>
      <div class="row">
        ${save("Scene as JSON", "kernel-trick.json", () => `${JSON.stringify({ version: 1, ...figure.scene })}\n`)}
        <button @click=${() => pickScene(figure)}>Open a scene…</button>
        ${save("Points as CSV", "kernel-trick.csv", () => figure.export("csv"))}
        ${save("Take it to Python", "kernel_trick_model.py", () => figure.export("python"))}
        ${hasScript ? save("numpy script", "kernel_trick_perceptron.py", () => figure.export("numpy")) : nothing}
      </div>
      <p role="status">${status || "\u00a0"}</p>
      ${text ? html`<textarea readonly rows="3" aria-label="The copied text" .value=${text}></textarea>` : nothing}`;
  }
  report("");
}

function snippet(figure: KernelTrickElement): string {
  // Put together from parts, because this script stands inside a page.
  const tag = "script";
  return [`<`, `${tag} src="kernel-trick.js"></${tag}>\n`, figure.toMarkup()].join("");
}

function iframe(link: string): string {
  const frame = document.createElement("iframe");
  Object.assign(frame, {
    src: link,
    title: "The kernel trick",
    width: "100%",
    height: "760",
    allow: "clipboard-write; fullscreen",
  });
  frame.style.border = "0";
  return frame.outerHTML;
}

function pageWith(figure: KernelTrickElement, pristine: HTMLElement): string {
  const page = pristine.cloneNode(true) as HTMLElement;
  // A template's content is inert, so the copy does not start as a figure.
  const template = Object.assign(document.createElement("template"), { innerHTML: figure.toMarkup() });
  template.content.firstElementChild?.toggleAttribute("fill");
  page.querySelector("kernel-trick")?.replaceWith(template.content);
  return `<!doctype html>\n${page.outerHTML}\n`;
}

function pickScene(figure: KernelTrickElement): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
  input.onchange = () => {
    (byId("menu") as HTMLDialogElement).close();
    if (input.files?.[0]) figure.open(input.files[0]);
  };
  input.click();
}

function download(name: string, content: string | Blob): void {
  const href = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
