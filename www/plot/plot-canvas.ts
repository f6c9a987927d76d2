// One plot on screen: a single canvas, with an SVG overlay for what follows the pointer.

import { getPointPositions, interpolatePoints, styleLayers } from "../marks/layers.js";
import type { Mark, PlotLayers, Size } from "../marks/types.js";
import { isDeepEqual } from "../state/equality.js";
import type { Figure } from "../state/figure.js";
import { MarksBitmap } from "./marks-bitmap.js";
import { getContext, paintPlot, toDevicePixels } from "./paint.js";
import { createMarkElements, createSvgElement } from "./svg-element.js";

/** The largest side of a field, and a quarter of the area that iOS allows a canvas. */
const MAX_SIDE_PX = 4096;
const MIN_SIDE_PX = 8;
const TRANSITION_MS = 500;
/** Above this many symbols, copying a cached bitmap of them is faster than painting them again. */
const MIN_CACHED_SYMBOL_COUNT = 600;
/** Above this many symbols a transition would drop frames, so the points jump. */
const MAX_ANIMATED_SYMBOL_COUNT = 5000;

/** Positions are [x, y] in the plot's CSS pixels. */
export interface PointerHandler {
  /** `position` is undefined once the pointer has left. */
  onHover?(position?: number[]): void;
  /** Starts a drag by returning its move handler. */
  onPress?(position: number[], isTouch: boolean): ((position: number[]) => void) | undefined;
  onRelease?(): void;
  onClick?(position: number[]): void;
}

export class PlotCanvas<Layers extends PlotLayers = PlotLayers> {
  /** Fills its parent. HTML that is appended to it, such as a handle, is positioned in the plot's pixels. */
  readonly root = document.createElement("div");
  readonly canvas = document.createElement("canvas");
  /** In CSS pixels. */
  size: Size = { width: 0, height: 0 };
  /** Device pixels for each CSS pixel, with any scaling by the host. */
  density = 1;
  /** What `draw` last built, for hit testing. */
  layers?: Layers;
  overlayMarks: Mark[] = [];

  private readonly overlay = createSvgElement({ name: "svg", attributes: { "aria-hidden": "true" }, children: [] });
  private dependencies: unknown[] = [];
  private renderSettings: unknown[] = [];
  private painted?: PlotLayers;
  private marksBitmap?: MarksBitmap;
  private transition?: { origins: Map<number, number[]>; startTime: number };
  private onDrag?: (position: number[]) => void;

  /** `part` is the canvas's CSS part name. */
  constructor(
    private readonly figure: Figure,
    { part, pointer = {} }: { part?: string; pointer?: PointerHandler } = {},
  ) {
    this.root.className = "plot";
    this.canvas.role = "img";
    if (part) this.canvas.part.add(part);
    this.root.append(this.canvas, this.overlay);
    this.addPointerListeners(pointer);
    new ResizeObserver(() => figure.requestUpdate()).observe(this.root);
  }

  get isDragging(): boolean {
    return this.onDrag !== undefined;
  }

  /** In device pixels. It is 0 × 0 until the first `draw`. */
  get pixelSize(): Size {
    return toDevicePixels(this.size, this.density);
  }

  /** `layers` without what the scene hides, and with what the prose highlights. */
  get visibleLayers(): PlotLayers {
    return styleLayers(this.layers ?? { marks: [] }, this.figure.scene.hide, this.figure.highlightedLayer);
  }

  /**
   * Paints what `buildLayers` gives, unless the size, the palette and every one of `dependencies` (compared by
   * identity) are unchanged. `description` is the canvas's accessible name.
   */
  draw(description: string, dependencies: unknown[], buildLayers: (size: Size) => Layers): void {
    if (this.canvas.ariaLabel !== description) this.canvas.ariaLabel = description;
    if (!this.measure()) return;
    const { palette, scene, highlightedLayer } = this.figure;
    const renderSettings = [palette, this.size, this.density, scene.hide, highlightedLayer];
    const hasNewSettings = !isDeepEqual(renderSettings, this.renderSettings);
    const isStale =
      hasNewSettings ||
      dependencies.length !== this.dependencies.length ||
      dependencies.some((dependency, i) => dependency !== this.dependencies[i]);
    if (hasNewSettings) this.resizeCanvas();
    Object.assign(this, { renderSettings, dependencies });
    if (isStale) this.setLayers(buildLayers(this.size));
    if (isStale || this.transition) this.paint();
  }

  /** Marks above the canvas. Changing them repaints nothing. */
  setOverlay(marks: Mark[]): void {
    if (!isDeepEqual(marks, this.overlayMarks)) this.overlay.replaceChildren(...createMarkElements(marks));
    this.overlayMarks = marks;
  }

  /** An event's position in the plot's own pixels, however the host has scaled it. */
  getEventPosition({ clientX, clientY }: MouseEvent): number[] {
    const box = this.root.getBoundingClientRect();
    return [((clientX - box.x) / box.width) * this.size.width, ((clientY - box.y) / box.height) * this.size.height];
  }

  /** False if the plot has no room. */
  private measure(): boolean {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (Math.min(width, height) < MIN_SIDE_PX) return false;
    // Layout sizes are rounded, so only a clear difference is the host's scaling.
    const scaledWidth = this.root.getBoundingClientRect().width;
    const zoom = Math.abs(scaledWidth - width) > 1 ? scaledWidth / width : 1;
    this.density = Math.min(devicePixelRatio * zoom, MAX_SIDE_PX / Math.max(width, height));
    this.size = { width, height };
    return this.pixelSize.width > 0 && this.pixelSize.height > 0;
  }

  /** Pixel for pixel on the screen: stretched by even a fraction, a canvas is blurred and slower to composite. */
  private resizeCanvas(): void {
    const { width, height } = this.pixelSize;
    this.root.style.setProperty("--canvas-width", `${width / this.density}px`);
    this.root.style.setProperty("--canvas-height", `${height / this.density}px`);
    this.painted = this.marksBitmap = this.transition = undefined;
  }

  private setLayers(layers: Layers): void {
    const previousKey = this.layers?.transitionKey;
    this.layers = layers;
    if (previousKey === undefined || previousKey === layers.transitionKey || !this.painted) return;
    if (countSymbols(layers.marks) > MAX_ANIMATED_SYMBOL_COUNT) return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.transition = { origins: getPointPositions(this.painted), startTime: performance.now() };
  }

  private paint(): void {
    const { density, pixelSize, transition } = this;
    const { font } = this.figure.palette;
    let layers = this.visibleLayers;
    const time = transition ? (performance.now() - transition.startTime) / TRANSITION_MS : 1;
    if (transition && time < 1) {
      layers = interpolatePoints(layers, transition.origins, time * time * (3 - 2 * time));
      this.figure.requestUpdate();
    } else this.transition = undefined;

    const isCached = countSymbols(layers.marks) > MIN_CACHED_SYMBOL_COUNT;
    this.marksBitmap = isCached ? (this.marksBitmap ?? new MarksBitmap(pixelSize, density, font)) : undefined;
    paintPlot(getContext(pixelSize, this.canvas), layers, density, font, this.marksBitmap?.update(layers.marks));
    this.painted = layers;
  }

  private addPointerListeners(pointer: PointerHandler): void {
    const { root } = this;
    root.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      const position = this.getEventPosition(event);
      pointer.onHover?.(position);
      this.onDrag = pointer.onPress?.(position, event.pointerType === "touch");
      if (this.onDrag) root.setPointerCapture(event.pointerId);
    };
    root.onpointermove = (event) => {
      if (!event.isPrimary) return;
      const position = this.getEventPosition(event);
      this.onDrag?.(position);
      pointer.onHover?.(position);
    };
    root.onlostpointercapture = (event) => {
      if (event.target !== root || !this.onDrag) return;
      this.onDrag = undefined;
      pointer.onRelease?.();
    };
    // A finger leaves as it lifts, and the point that it touched should stay highlighted.
    root.onpointerleave = (event) => event.pointerType === "touch" || pointer.onHover?.();
    root.onclick = (event) => pointer.onClick?.(this.getEventPosition(event));
    // A finger scrolls the page, unless it has just started a drag.
    root.addEventListener("touchstart", (event) => this.isDragging && event.preventDefault(), { passive: false });
  }
}

function countSymbols(marks: readonly Mark[]): number {
  return marks.reduce((count, mark) => count + (mark.type === "symbol" ? mark.positions.length / 2 : 0), 0);
}
