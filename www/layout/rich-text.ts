// Rich text and legends as HTML.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { buildSwatch, getLegendTexts, getSwatchWidth } from "../marks/legend.js";
import { mixColors, type Palette } from "../marks/palette.js";
import { toSpans } from "../marks/text.js";
import type { LegendItem, RichText } from "../marks/types.js";
import { createMarkElements, createSvgElement } from "../plot/svg-element.js";

/** Ink mixed into a class's colour, so that text in it has enough contrast. */
const TEXT_INK_FRACTION = 0.26;
const SWATCH_HEIGHT = 12;

export function renderRichText(richText: RichText | undefined, palette: Palette): unknown[] {
  return toSpans(richText).map(({ text, isBold, tone }) => {
    if (tone === undefined && !isBold) return text;
    const color =
      typeof tone === "number"
        ? mixColors(palette.classColors[tone], palette.ink, TEXT_INK_FRACTION)
        : palette[tone ?? "ink"];
    return html`<span class=${isBold ? "bold" : ""} .style=${`color:${color}`}>${text}</span>`;
  });
}

export function renderSwatch(item: LegendItem): unknown {
  return guard([JSON.stringify(item)], () => createSwatch(item));
}

function createSwatch(item: LegendItem): SVGElement {
  const [width, height] = [getSwatchWidth(item), SWATCH_HEIGHT];
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    width: `${width / height}em`,
    height: "1em",
    "aria-hidden": "true",
  };
  const swatch = createSvgElement({ name: "svg", attributes, children: [] });
  swatch.append(...createMarkElements(buildSwatch(item, { x: 0, y: 0, width, height })));
  return swatch;
}

export function renderLegend(items: readonly LegendItem[] = []): TemplateResult | typeof nothing {
  if (items.length === 0) return nothing;
  const renderItem = (item: LegendItem) => {
    const [before, after] = getLegendTexts(item);
    return html`<li>${before}${renderSwatch(item)}${after}</li>`;
  };
  return html`<ul class="legend-list" part="legend" aria-label="Legend">${items.map(renderItem)}</ul>`;
}
