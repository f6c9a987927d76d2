// The page's opening figure as static markup: the live figure's own layout and styles, with SVG for its canvases.
// The build runs this in a simulated DOM, which has no layout and no painting.

import { getChartData } from "../charts/chart.js";
import { CHARTS } from "../charts/index.js";
import { loadCoreSync } from "../engine/runtime.js";
import { FigureRenderer } from "../layout/renderer.js";
import { createPalette } from "../marks/palette.js";
import { renderSheetToSvg } from "../marks/svg.js";
import type { Mark, RasterImage } from "../marks/types.js";
import { FigureController } from "../state/controller.js";
import type { RawScene } from "../state/scene.js";
import styles from "../styles/index.css";
import { encodeImage } from "./png.js";

/** A plot's size on a laptop's screen. The SVG scales to any other. */
const SIZE = { width: 400, height: 400 };
/** Shading is smooth, so the browser can enlarge it from this many pixels a side. */
const MAX_IMAGE_SIDE = 32;

/**
 * The page sets these properties, to show the copy that has its theme. A copy is hidden until the parser has
 * reached its next sibling, because its layout would shift as the rest of it arrived.
 */
const THEME_STYLES = `.light-copy{display:var(--light-display,contents)}.dark-copy{display:var(--dark-display,none)}
:is(.light-copy,.dark-copy):not(:has(+*)){display:none}.plot{overflow:hidden}`;

/** The content of a declarative shadow root. */
export function renderFirstPicture(scene: RawScene): string {
  loadCoreSync();
  const copies = [false, true].map(
    (isDark) => `<div class="${isDark ? "dark" : "light"}-copy">${renderFigure(scene, isDark)}</div>`,
  );
  return `<style>${styles}${THEME_STYLES}</style>${copies.join("")}<hr hidden>`;
}

function renderFigure(scene: RawScene, isDark: boolean): string {
  const figure = new FigureController({ onUpdate() {}, onSceneChange() {} });
  figure.palette = createPalette(isDark);
  figure.updateStore((store) => store.load(scene));
  const { panels } = figure.scene;
  const requests = panels.flatMap((name) => CHARTS[name]?.getRequests(figure.scene, figure.palette, SIZE) ?? []);
  figure.results.submitRequest(figure.displayed, requests, false);
  // The client has no worker to post to, so it is told that the request is open.
  figure.results.isPending = true;
  while (figure.results.isPending) figure.results.finishSynchronously();
  if (figure.errors.length > 0) throw new Error(figure.errors[0].message);

  const host = document.createElement("div");
  new FigureRenderer(figure, host).renderMarkup();
  const root = host.shadowRoot as ShadowRoot;
  root.querySelector(".figure")?.classList.toggle("dark", isDark);
  // The controls hold their room, but do nothing until the live figure replaces them.
  for (const control of root.querySelectorAll("button, input, select, [tabindex='0']"))
    control.toggleAttribute("inert");
  for (const input of root.querySelectorAll("input")) input.setAttribute("value", input.value);
  for (const option of root.querySelectorAll("option")) option.toggleAttribute("selected", option.selected);

  const pictures = panels.map((name, index) => {
    const [chart, data] = [CHARTS[name], getChartData(figure)];
    root.querySelector(`[data-panel=${name}] .plot`)?.replaceChildren(`{plot ${index}}`);
    if (!chart) return "";
    const { background = [], ...layers } = chart.buildLayers(data, SIZE);
    const groups = [{ x: 0, y: 0, size: SIZE, layers: { ...layers, background: background.map(shrinkImage) } }];
    const sheet = { ...SIZE, groups, paper: "none", font: figure.palette.font };
    // A clip path inside the hidden copy would be unusable, so each copy has ids of its own.
    return renderSheetToSvg(sheet, encodeImage, { title: chart.getText(data).title }).replaceAll(
      /(id="|#)clip-/g,
      `$&${isDark}-`,
    );
  });
  return root.innerHTML.replace(/<!--.*?-->/g, "").replace(/\{plot (\d)\}/g, (_, index) => pictures[index]);
}

function shrinkImage(mark: Mark): Mark {
  if (mark.type !== "image" || mark.image.width <= MAX_IMAGE_SIDE) return mark;
  const { width, height, data } = mark.image;
  const side = MAX_IMAGE_SIDE;
  const image: RasterImage = { width: side, height: side, data: new Uint8ClampedArray(4 * side * side) };
  for (let index = 0; index < side * side; index++) {
    const column = Math.floor((((index % side) + 0.5) * width) / side);
    const row = Math.floor(((Math.floor(index / side) + 0.5) * height) / side);
    const offset = 4 * (row * width + column);
    image.data.set(data.subarray(offset, offset + 4), 4 * index);
  }
  return { ...mark, image };
}
