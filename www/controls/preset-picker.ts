// The presets, each chosen by a picture of its points.

import { extent } from "d3-array";
import { html, nothing, svg, type TemplateResult } from "lit";
import { KEYS } from "../../build/catalog.js";
import { fit, type Scene } from "../../build/wasm.js";
import type { Figure } from "../state/figure.js";
import type { MenuController } from "./menu.js";

type Preset = NonNullable<Scene["preset"]>;

/** The others are in a menu. */
const VISIBLE_PRESET_COUNT = 5;
const THUMBNAIL_POINT_COUNT = 160;

/** The SVG path of each class's points, by preset. */
const thumbnailPaths = new Map<Preset, string[]>();

function computeThumbnailPaths(preset: Preset): string[] {
  const { points, labels, targets } = fit({ preset, n: THUMBNAIL_POINT_COUNT, epochs: 1 });
  const positions = points.map(([x, y], i) => [x, y ?? targets?.[i] ?? 0]);
  const ranges = [0, 1].map((axis) => extent(positions, (position) => position[axis]) as number[]);
  const maxSpan = Math.max(...ranges.map(([low, high]) => high - low));
  const [toX, toY] = ranges.map(
    ([low, high]) =>
      (value: number) =>
        50 + (78 * (value - (low + high) / 2)) / maxSpan,
  );
  const paths: string[] = [];
  positions.forEach(([x, y], i) => {
    const classIndex = targets ? Number(targets[i] > 0) : Math.max(labels?.[i] ?? 0, 0);
    paths[classIndex] = `${paths[classIndex] ?? ""}M${toX(x).toFixed(1)} ${(100 - toY(y)).toFixed(1)}h0`;
  });
  return paths;
}

function renderThumbnail({ isLoaded, palette }: Figure, preset: Preset): TemplateResult {
  if (isLoaded && !thumbnailPaths.has(preset)) thumbnailPaths.set(preset, computeThumbnailPaths(preset));
  const paths = thumbnailPaths.get(preset)?.map((path, i) => svg`<path d=${path} stroke=${palette.classColors[i]} />`);
  return html`<svg viewBox="0 0 100 100" aria-hidden="true">${paths}</svg>`;
}

/** `menuFooter` follows the other presets in their menu. */
export function renderPresetPicker(
  figure: Figure,
  menus: MenuController,
  menuFooter: unknown,
): TemplateResult | typeof nothing {
  if (!figure.isKeyEditable("preset")) return nothing;
  const presets = (KEYS.preset.words ?? []) as Preset[];
  const current = figure.scene.points ? undefined : figure.scene.preset;
  const renderPreset = (preset: Preset, hasLabel = false) => {
    const onClick = () => {
      figure.change({ preset });
      menus.close();
    };
    return html`<button class="preset" aria-label=${preset} title=${preset} aria-pressed=${preset === current} @click=${onClick}>
      ${renderThumbnail(figure, preset)}${hasLabel ? html`<span>${preset}</span>` : nothing}
    </button>`;
  };
  const others = presets.slice(VISIBLE_PRESET_COUNT);
  const isOtherChosen = !current || others.includes(current);
  const menu = menus.render("presets", {
    label:
      current && isOtherChosen ? renderThumbnail(figure, current) : html`<span>${current ? "more" : "yours"}</span>`,
    name: current ? "more data" : "yours, or more data",
    className: `preset ${isOtherChosen ? "chosen" : "more"}`,
    renderContent: () =>
      html`<div class="presets">${others.map((preset) => renderPreset(preset, true))}</div>${menuFooter}`,
  });
  return html`<div class="presets" role="group" aria-label="Data">
    ${presets.slice(0, VISIBLE_PRESET_COUNT).map((preset) => renderPreset(preset))}${menu}
  </div>`;
}
