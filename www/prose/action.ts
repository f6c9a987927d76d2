// <kt-action>: a phrase that changes the figure, or emphasises one of its layers.

import { html, type PropertyDeclarations } from "lit";
import { KEYS } from "../../build/catalog.js";
import type { Figure } from "../state/figure.js";
import { consumeEvent, ProseElement } from "./base.js";
import { applyAttributes, changeFigures, parseChanges } from "./changes.js";

type Layer = Figure["highlightedLayer"];

/** A button that applies `set` to its figures. While it is hovered or focused, they emphasise the layer `highlight`. */
export class KtActionElement extends ProseElement {
  static override properties: PropertyDeclarations = { set: {}, reset: {}, highlight: {} };

  #layer?: Layer;
  #isHighlighting = false;

  constructor() {
    super();
    this.addEventListener("click", () => this.#activate());
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      consumeEvent(event);
      this.#activate();
    });
    for (const type of ["pointerenter", "focus"]) this.addEventListener(type, () => this.#setHighlight(true));
    this.addEventListener("blur", () => this.#setHighlight(false));
    // A finger leaves as soon as it lifts, so after a tap the highlight lasts until focus moves.
    this.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#setHighlight(false));
    this.addEventListener("pointercancel", () => this.#setHighlight(false));
  }

  override disconnectedCallback(): void {
    this.#setHighlight(false);
    super.disconnectedCallback();
  }

  protected configure(figures: Figure[]): void {
    const layer = this.getAttribute("highlight") ?? undefined;
    const layers = KEYS.hide.words ?? [];
    if (layer !== undefined && !layers.includes(layer)) {
      throw new Error(`highlight is “${layer}”, but must be one of ${layers.join(", ")}.`);
    }
    if (!layer && !this.#hasChanges) throw new Error('It needs set or highlight, as in set="kernel=linear".');
    this.#layer = layer as Layer;
    if (this.#hasChanges) for (const figure of figures) applyAttributes(figure.explicitScene, this);
  }

  protected override handleFigureEvent(event: Event): void {
    // A change that one scene refused may suit the next.
    if (event.type === "scene-change" && this.errorMessage) this.bindFigures();
  }

  protected override render(): unknown {
    return html`<slot></slot>${this.renderError()}`;
  }

  protected override updated(): void {
    const isEnabled = !this.errorMessage;
    this.setHostAttributes({
      role: isEnabled ? "button" : undefined,
      tabindex: isEnabled ? 0 : -1,
      "data-lm-suppress-shortcuts": "true",
    });
  }

  get #hasChanges(): boolean {
    return Boolean(this.getAttribute("set")) || this.hasAttribute("reset");
  }

  #activate(): void {
    if (!this.#hasChanges || this.figures.length === 0) return;
    this.runReportingErrors(() => {
      if (!this.hasAttribute("reset")) changeFigures(this.figures, parseChanges(this));
      else for (const figure of this.figures) figure.replaceScene(applyAttributes(figure.explicitScene, this));
    });
  }

  #setHighlight(isOn: boolean): void {
    if (!this.#layer || isOn === this.#isHighlighting) return;
    this.#isHighlighting = isOn;
    for (const figure of this.figures) {
      if (isOn || figure.highlightedLayer === this.#layer) figure.setHighlightedLayer(isOn ? this.#layer : undefined);
    }
  }
}
