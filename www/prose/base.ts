// What the prose elements share: binding to figures, and showing an author's mistake beside the element.

import { html, LitElement, nothing, type PropertyDeclarations, type PropertyValues, unsafeCSS } from "lit";
import { getFigure } from "../element/internals.js";
import type { KernelTrickElement } from "../element.js";
import { loadCore } from "../engine/runtime.js";
import type { Figure } from "../state/figure.js";
import { findFigureElements } from "./figures.js";
import styles from "./prose.css";

/** Distance from the viewport at which an element makes its figures compute. */
const ACTIVATION_MARGIN = "200px";

export abstract class ProseElement extends LitElement {
  static override styles = unsafeCSS(styles);
  static override properties: PropertyDeclarations = { for: {} };

  /** Empty until the core and the document have loaded, and while the attributes are invalid. */
  protected figureElements: KernelTrickElement[] = [];
  /** The state of each of `figureElements`. */
  protected figures: Figure[] = [];
  protected errorMessage = "";
  #connection?: AbortController;
  #isReady = false;
  #isNearViewport = false;
  #unsubscribers: (() => void)[] = [];
  readonly #viewportObserver = new IntersectionObserver(
    (entries) => {
      this.#isNearViewport = entries[entries.length - 1].isIntersecting;
      this.#activateFigures();
    },
    { rootMargin: ACTIVATION_MARGIN },
  );

  /** Parses the attributes, given the figures. Throws an error that names the attribute at fault. */
  protected abstract configure(figures: Figure[]): void;

  /** Called when a bound figure fires `change` or `scene-change`. */
  protected handleFigureEvent(_event: Event): void {}

  /** Called after a bound figure has rendered. */
  protected handleFigureUpdate(): void {}

  /** Aborts when the element leaves the document. */
  protected get signal(): AbortSignal | undefined {
    return this.#connection?.signal;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    // Listening at the root also finds a figure that is inserted later.
    for (const type of ["change", "scene-change"]) {
      this.getRootNode().addEventListener(type, (event) => this.#routeEvent(event), { signal, capture: true });
    }
    Promise.all([loadCore(), waitForParsing(this.ownerDocument)]).then(
      () => {
        if (signal.aborted) return;
        this.#isReady = true;
        this.bindFigures();
        this.#viewportObserver.observe(this);
        // Added after the figures' own listeners, which finish their models for the printer.
        addEventListener("beforeprint", () => this.handleFigureUpdate(), { signal });
      },
      // The figure itself reports that WebAssembly is unavailable.
      () => {},
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.#viewportObserver.disconnect();
    this.#isReady = false;
    this.#setFigureElements([]);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size > 0 && this.#isReady) this.bindFigures();
  }

  protected bindFigures(): void {
    this.runReportingErrors(() => {
      this.#setFigureElements([]);
      const elements = findFigureElements(this);
      // Reading `scene` makes a figure apply any attributes that it has not validated yet.
      for (const element of elements) if (!getFigure(element).isLoaded) void element.scene;
      this.configure(elements.map(getFigure));
      this.#setFigureElements(elements);
    });
  }

  /** Runs `action`, and shows its error beside the element. Returns whether it succeeded. */
  protected runReportingErrors(action: () => void): boolean {
    try {
      action();
      this.errorMessage = "";
    } catch (error) {
      this.errorMessage = (error as Error).message;
    }
    this.requestUpdate();
    return !this.errorMessage;
  }

  protected renderError(): unknown {
    if (!this.errorMessage) return nothing;
    return html`<span class="error" part="error" role="alert">${this.localName}: ${this.errorMessage}</span>`;
  }

  /** Sets attributes on the host. `undefined` removes one. */
  protected setHostAttributes(attributes: Record<string, string | number | undefined>): void {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === undefined) this.removeAttribute(name);
      else if (this.getAttribute(name) !== String(value)) this.setAttribute(name, String(value));
    }
  }

  #setFigureElements(elements: KernelTrickElement[]): void {
    for (const unsubscribe of this.#unsubscribers) unsubscribe();
    this.figureElements = elements;
    this.figures = elements.map(getFigure);
    this.#unsubscribers = this.figures.map((figure) => figure.subscribe(() => this.handleFigureUpdate()));
  }

  #routeEvent(event: Event): void {
    const figure = event.target as KernelTrickElement;
    if (!this.#isReady || figure.localName !== "kernel-trick") return;
    if (this.figures.length === 0 || !this.figureElements.every(({ isConnected }) => isConnected)) this.bindFigures();
    if (!this.figureElements.includes(figure)) return;
    this.#activateFigures();
    this.handleFigureEvent(event);
  }

  /** A figure far from the viewport computes nothing until its `settled` is read. */
  #activateFigures(): void {
    if (this.#isNearViewport) for (const element of this.figureElements) void element.settled;
  }
}

/** Keeps a key press from the host page, where slide shows and notebooks have shortcuts of their own. */
export function consumeEvent(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Stops the keys that activate a native button from also reaching the host page. */
export function stopActivationKeys(event: KeyboardEvent): void {
  if (event.key === " " || event.key === "Enter") event.stopPropagation();
}

function waitForParsing(document: Document): Promise<unknown> | undefined {
  if (document.readyState !== "loading") return;
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}
