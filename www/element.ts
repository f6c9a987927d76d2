// <kernel-trick>: the figure's public API, and its life cycle in the host page.

import { KEYS } from "../build/catalog.js";
import type { Model, Scene } from "../build/wasm.js";
import type { SceneInput } from "./core.js";
import { FrameScheduler } from "./element/frame-scheduler.js";
import { observeHost } from "./element/host-observer.js";
import { CONTROLLER } from "./element/internals.js";
import { adoptStyles } from "./element/styles.js";
import { getCompiledModule, loadCore, loadCoreSync } from "./engine/runtime.js";
import { FigureRenderer } from "./layout/renderer.js";
import { FigureController } from "./state/controller.js";
import type { PanelName } from "./state/figure.js";
import { PendingInput } from "./state/pending-input.js";
import { type FigureError, toPublicError, withSceneHandle } from "./state/scene.js";

const EXPORT_FORMATS = ["png", "svg", "csv", "python", "numpy"] as const;
/** The layout in which a figure that has none of its own renders a picture. */
const OFFSCREEN_STYLE = "position: fixed; left: -10000px; top: 0; width: 1000px";

/**
 * A live figure of a kernel method. Each attribute is a scene key.
 *
 * @fires change - The reader changed the scene.
 * @fires scene-change - The scene changed, whoever changed it.
 * @fires scene-error - A scene was rejected, or cannot be computed; `detail` is the error.
 * @csspart boundary - The canvas that holds the shaded field.
 */
export class KernelTrickElement extends HTMLElement {
  static readonly observedAttributes: string[] = Object.keys(KEYS);

  readonly #figure: FigureController = new FigureController({
    onUpdate: () => this.#scheduleUpdate(),
    onSceneChange: (isByReader) => this.#handleSceneChange(isByReader),
  });
  readonly #renderer = new FigureRenderer(this.#figure, this);
  readonly #input = new PendingInput();
  readonly #scheduler = new FrameScheduler(() => this.#update());
  #connection?: AbortController;
  #isNearViewport = false;
  #settledResolvers: (() => void)[] = [];
  #activeExportCount = 0;
  #reportedError?: FigureError;

  constructor() {
    super();
    Object.defineProperty(this, CONTROLLER, { value: this.#figure });
  }

  /** The keys that are set. Setting it replaces the scene. */
  get scene(): Scene {
    const { rawScene } = this.#input;
    return !getCompiledModule() && rawScene ? rawScene : structuredClone(this.#getValidatedScene());
  }

  set scene(scene: SceneInput) {
    this.#input.setScene(scene ?? {});
    this.#applyPendingInput();
  }

  /** The scene as the part of a link after `#`. Setting it replaces the scene. */
  get link(): string {
    return this.#figure.formatLink(this.#getValidatedScene());
  }

  set link(link: string) {
    this.#input.setScene(link);
    this.#applyPendingInput();
  }

  /** The model on screen. */
  get model(): Model | undefined {
    return this.#figure.results.model;
  }

  /** Resolves once the final result or the error is shown. Reading it starts a figure that is off screen or detached. */
  get settled(): Promise<void> {
    this.#startCore();
    return new Promise((resolve) => this.#settledResolvers.push(resolve));
  }

  /** The names of the panels on screen that can be saved as pictures. */
  get plots(): string[] {
    return this.#renderer.listPlots();
  }

  /** Opens a scene's JSON or link, or a table from files or text, as if the reader had dropped it. */
  async open(source: File | readonly File[] | string): Promise<void> {
    await loadCore();
    this.#applyPendingInput();
    await this.#renderer.open(source);
  }

  /** A plot as a picture, the points and counts as CSV, or a Python script that trains the model again. */
  async export(format: (typeof EXPORT_FORMATS)[number], plot = "boundary"): Promise<Blob> {
    if (!EXPORT_FORMATS.includes(format)) {
      throw toPublicError({
        key: "format",
        message: `format is “${format}”, but must be png, svg, csv, python or numpy.`,
      });
    }
    this.#activeExportCount++;
    try {
      await this.settled;
      if (format === "png" || format === "svg") return await this.#exportPicture(format, plot as PanelName);
      const text = await this.#figure.results.callEngine(format);
      return new Blob([text], { type: format === "csv" ? "text/csv" : "text/x-python" });
    } finally {
      this.#activeExportCount--;
      this.#scheduleUpdate();
    }
  }

  /** The markup of an element that shows this scene. */
  toMarkup(): string {
    const entries = withSceneHandle(this.#getValidatedScene(), (handle) => handle.toAttributes());
    const escapeText = (text: string) => text.replace(/[&"<>\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
    const attributes = entries.map(([key, text]) => ` ${key}="${escapeText(text)}"`);
    return `<kernel-trick version="1"${attributes.join("")}></kernel-trick>`;
  }

  attributeChangedCallback(name: string, _oldText: string | null, text: string | null): void {
    this.#input.setAttribute(name, text ?? undefined);
    // Attributes that are set together are validated together.
    queueMicrotask(() => this.#applyPendingInput());
  }

  connectedCallback(): void {
    // A property that was set before the element was defined shadows its setter.
    for (const name of ["scene", "link"]) {
      const property = Object.getOwnPropertyDescriptor(this, name);
      if (property && Reflect.deleteProperty(this, name)) Reflect.set(this, name, property.value);
    }
    // Otherwise reveal.js and JupyterLab take the figure's swipes and keys.
    this.setAttribute("data-prevent-swipe", "");
    this.setAttribute("data-lm-suppress-shortcuts", "true");

    this.#connection = new AbortController();
    const onProximityChange = (isNear: boolean) => {
      this.#isNearViewport = isNear;
      if (isNear) this.#scheduleUpdate();
    };
    const onPrint = (isPrinting: boolean) => this.#handlePrint(isPrinting);
    observeHost(this, { onResize: () => this.#scheduleUpdate(), onProximityChange, onPrint }, this.#connection.signal);

    adoptStyles(this.shadowRoot as ShadowRoot);
    if (!this.#figure.isLoaded) this.#figure.store.resolved = this.#input.estimateScene();
    this.#renderer.render();
    this.#startCore();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#isNearViewport = false;
    // A figure that is only being moved is connected again before this runs, and keeps its engine.
    queueMicrotask(() => this.isConnected || this.#update());
  }

  /** Whether a caller awaits this figure's results. */
  get #isAwaited(): boolean {
    return this.#settledResolvers.length > 0 || this.#activeExportCount > 0;
  }

  #startCore(): void {
    loadCore().then(
      () => {
        this.#applyPendingInput();
        this.#scheduleUpdate();
      },
      (cause) => {
        const message = `This figure needs WebAssembly with SIMD, which this browser or page does not allow. ${cause}`;
        this.#figure.reportError({ key: "scene", message });
      },
    );
  }

  #getValidatedScene(): Scene {
    loadCoreSync();
    this.#applyPendingInput();
    return this.#figure.explicitScene;
  }

  #applyPendingInput(): void {
    if (getCompiledModule() && !this.#input.isEmpty) this.#figure.updateStore((store) => this.#input.applyTo(store));
  }

  #handleSceneChange(isByReader: boolean): void {
    // The worker starts at once, while this thread waits for the next frame.
    this.#submitRequest();
    if (isByReader) {
      this.#renderer.announceNextResult();
      this.dispatchEvent(new Event("change", { bubbles: true }));
    }
    this.dispatchEvent(new Event("scene-change", { bubbles: true }));
  }

  #submitRequest(isForced = false): void {
    const { isLoaded, displayed, results, isGestureActive, isRestoring } = this.#figure;
    if (!isLoaded || isRestoring || !(this.#isNearViewport || this.#isAwaited || isForced)) return;
    results.connect();
    if (!displayed.full.compare?.length || !this.isConnected) this.#figure.comparison.disconnect();
    const views = this.isConnected ? this.#renderer.getRequests() : [];
    results.submitRequest(displayed, views, isGestureActive);
  }

  #scheduleUpdate(): void {
    this.#scheduler.schedule(this.ownerDocument.defaultView ?? window);
  }

  #update(): void {
    const figure = this.#figure;
    this.#applyPendingInput();
    if (this.isConnected) this.#renderer.render();
    this.#submitRequest();

    const [error] = figure.errors;
    if (error && error !== this.#reportedError) {
      this.dispatchEvent(new CustomEvent("scene-error", { detail: toPublicError(error), bubbles: true }));
    }
    this.#reportedError = error;
    figure.results.markPainted();
    figure.notifySubscribers();
    const isPending = figure.results.isPending || figure.comparison.isPending;
    const isFinal = figure.isLoaded ? !figure.isRestoring && !isPending : error !== undefined;
    if (isFinal && !this.#scheduler.isScheduled) {
      for (const resolve of this.#settledResolvers.splice(0)) resolve();
    }
    if (!this.isConnected && !this.#isAwaited)
      for (const client of [figure.results, figure.comparison]) client.disconnect();
  }

  async #exportPicture(format: "png" | "svg", plot: PanelName): Promise<Blob> {
    if (this.getClientRects().length > 0) return this.#renderer.exportPicture(plot, format);
    const copy = new KernelTrickElement();
    copy.scene = this.scene;
    copy.style.cssText = OFFSCREEN_STYLE;
    copy.inert = true;
    for (const type of ["scene-change", "scene-error"]) copy.addEventListener(type, (event) => event.stopPropagation());
    document.documentElement.append(copy);
    try {
      await copy.settled;
      return await copy.#renderer.exportPicture(plot, format);
    } finally {
      copy.remove();
    }
  }

  #handlePrint(isPrinting: boolean): void {
    this.#renderer.isPrinting = isPrinting;
    this.#renderer.render();
    this.#submitRequest(isPrinting);
    if (isPrinting) for (const client of [this.#figure.results, this.#figure.comparison]) client.finishSynchronously();
    this.#renderer.render();
  }
}
