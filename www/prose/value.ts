// <kt-value>: a live number in a sentence.

import { html, type PropertyDeclarations } from "lit";
import { consumeEvent, ProseElement } from "./base.js";
import { changeFigures } from "./changes.js";
import { getQuantity, parseNumber, type Quantity } from "./quantities.js";
import { ValueRange } from "./range.js";

const ARROW_STEPS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/**
 * Shows a scene key or a result of the model. A scene key is a slider that can also be typed into.
 * The element's content is replaced by the number, so it can hold a fallback for readers without JavaScript.
 */
export class KtValueElement extends ProseElement {
  static override properties: PropertyDeclarations = { name: {}, min: {}, max: {} };

  #quantity?: Quantity;
  #range?: ValueRange;
  /** The initial text of the input box, while it is open. */
  #draft?: string;
  #drag?: { startX: number; startValue: number; hasMoved: boolean };

  constructor() {
    super();
    this.addEventListener("keydown", this.#handleKeyDown);
    this.addEventListener("keyup", () => this.#endGesture());
    this.addEventListener("pointerdown", this.#handlePointerDown);
    this.addEventListener("pointermove", this.#handlePointerMove);
    this.addEventListener("lostpointercapture", () => this.#endGesture());
    this.addEventListener("click", () => this.#isSlider && !this.#drag?.hasMoved && this.#openInput());
  }

  /** The number on display, unrounded. */
  get value(): number | undefined {
    return this.figures[0] && this.#quantity?.read(this.figures[0]);
  }

  get #isSlider(): boolean {
    return this.figures.length > 0 && this.#range !== undefined && this.#draft === undefined && !this.errorMessage;
  }

  protected configure(): void {
    const name = this.getAttribute("name");
    if (!name) throw new Error('The name attribute is missing. Write, for example, name="gamma".');
    this.#quantity = getQuantity(name);
    const { key } = this.#quantity;
    this.#range = key && new ValueRange(key, this.getAttribute("min"), this.getAttribute("max"));
  }

  protected override handleFigureEvent(): void {
    if (this.#draft === undefined) this.errorMessage = "";
    this.requestUpdate();
  }

  protected override handleFigureUpdate(): void {
    if (this.#getText() === this.textContent) return;
    // Synchronous, because printing does not wait for a microtask.
    this.requestUpdate();
    this.performUpdate();
  }

  protected override render(): unknown {
    if (this.#draft === undefined) return html`<slot></slot>${this.renderError()}`;
    return html`<input part="input" aria-label=${this.getAttribute("name") ?? ""} autocomplete="off"
      inputmode=${this.#range && this.#range.min >= 0 ? "decimal" : "text"} enterkeyhint="done"
      aria-invalid=${Boolean(this.errorMessage)} .value=${this.#draft} @keydown=${this.#handleInputKeyDown}
      @blur=${this.#handleInputBlur}>${this.renderError()}`;
  }

  protected override updated(): void {
    const { value } = this;
    const text = this.#getText();
    if (text && text !== this.textContent) this.textContent = text;
    const range = this.#isSlider ? this.#range : undefined;
    const label = this.getAttribute("aria-label") ?? this.getAttribute("name") ?? undefined;
    this.setHostAttributes({
      role: range ? "slider" : this.#draft === undefined ? undefined : "group",
      tabindex: range ? 0 : undefined,
      "aria-label": this.#range && this.figures.length > 0 ? label : undefined,
      "aria-valuemin": range?.min,
      "aria-valuemax": range?.max,
      "aria-valuenow": range && (value ?? range.min),
      "data-prevent-swipe": range && "",
      "data-lm-suppress-shortcuts": this.#range && "true",
    });
  }

  /** `undefined` until the figure has a result, so that the author's fallback text stays. */
  #getText(): string | undefined {
    const { value } = this;
    if (value !== undefined) return this.#quantity?.format(value);
    const results = this.figures[0]?.results;
    return results?.model || results?.error ? "–" : undefined;
  }

  #setValue(value: number, gesture?: string): boolean {
    const key = this.#quantity?.key as string;
    return this.runReportingErrors(() => {
      if (value === this.value && this.figures.length === 1) return;
      changeFigures(this.figures, { [key]: value }, gesture);
    });
  }

  #endGesture(): void {
    if (this.#range) for (const figure of this.figures) figure.endGesture();
  }

  readonly #handleKeyDown = (event: KeyboardEvent): void => {
    const range = this.#range;
    if (!range || !this.#isSlider || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    if (key in ARROW_STEPS) this.#setValue(range.offset(this.value ?? range.min, ARROW_STEPS[key]), "kt-value");
    else if (key === "Home" || key === "End") this.#setValue(key === "Home" ? range.min : range.max);
    else if (key === "Enter") this.#openInput();
    else if (/^[\d.-]$/.test(key)) this.#openInput(key);
    else return;
    consumeEvent(event);
  };

  readonly #handlePointerDown = (event: PointerEvent): void => {
    if (!this.#range || !this.#isSlider || event.button !== 0) return;
    this.#drag = { startX: event.clientX, startValue: this.value ?? this.#range.min, hasMoved: false };
    this.setPointerCapture(event.pointerId);
  };

  readonly #handlePointerMove = (event: PointerEvent): void => {
    const [drag, range] = [this.#drag, this.#range];
    if (!drag || !range || !this.hasPointerCapture(event.pointerId)) return;
    const stepCount = Math.trunc((event.clientX - drag.startX) / range.pixelsPerStep);
    drag.hasMoved ||= stepCount !== 0;
    if (drag.hasMoved) this.#setValue(range.offset(drag.startValue, stepCount), "kt-value");
  };

  /** Opens the input box on `firstCharacter`, or else on the current value, selected. */
  #openInput(firstCharacter?: string): void {
    this.#draft = firstCharacter ?? String(this.value ?? "");
    this.requestUpdate();
    this.performUpdate();
    const input = this.renderRoot.querySelector("input");
    input?.focus();
    input?.setSelectionRange(firstCharacter ? 1 : 0, input.value.length);
  }

  #closeInput(): void {
    this.#draft = undefined;
    this.errorMessage = "";
    this.requestUpdate();
  }

  /** Closes the input box if `text` is accepted. Otherwise it stays open, with the error beside it. */
  #commitInput(text: string): void {
    const value = parseNumber(text.replace(",", "."));
    const { min, max } = this.#range as ValueRange;
    const isInRange = this.runReportingErrors(() => {
      if (value >= min && value <= max) return;
      throw new Error(`${this.#quantity?.key} is “${text}”, but must be a number from ${min} to ${max}.`);
    });
    if (isInRange && this.#setValue(value)) this.#closeInput();
  }

  readonly #handleInputKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Tab") event.stopPropagation();
    if (event.key === "Enter") this.#commitInput((event.target as HTMLInputElement).value);
    else if (event.key === "Escape") this.#closeInput();
    if (this.#draft !== undefined) return;
    this.performUpdate();
    this.focus();
  };

  readonly #handleInputBlur = (event: FocusEvent): void => {
    const text = (event.target as HTMLInputElement).value;
    if (this.#draft === undefined) return;
    if (text === "" || text === String(this.value)) this.#closeInput();
    else this.#commitInput(text);
  };
}
