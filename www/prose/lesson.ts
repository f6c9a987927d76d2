// <kt-lesson>: steps that lead a figure through a sequence of scenes.

import { html, nothing, type PropertyDeclarations } from "lit";
import type { Scene } from "../../build/wasm.js";
import type { Figure } from "../state/figure.js";
import { ProseElement, stopActivationKeys } from "./base.js";
import { applyAttributes } from "./changes.js";
import { findBackgroundColor, findStepInView, pinPrecedingFigure } from "./scroll.js";
import type { KtStepElement } from "./step.js";

/** Each figure's scene before any lesson changed it, so that lessons that share a figure start alike. */
const initialScenes = new WeakMap<Figure, Scene>();

/**
 * Shows its <kt-step> children with Back and Next, or with `mode="scroll"` as the reader scrolls.
 *
 * @fires kt-step - The lesson is about to go to `detail.step`, counted from 1. Cancelling it keeps the figure as it is.
 */
export class KtLessonElement extends ProseElement {
  static override properties: PropertyDeclarations = { mode: {} };

  #stepIndex = -1;

  get steps(): KtStepElement[] {
    return [...this.querySelectorAll<KtStepElement>("kt-step")];
  }

  /** The current step, counted from 1. Setting it shows that step's prose, and leaves the figure as it is. */
  get step(): number {
    return this.#stepIndex + 1;
  }

  set step(step: number) {
    this.#stepIndex = step - 1;
    this.#markSteps();
    this.requestUpdate();
  }

  get #isScrolling(): boolean {
    return this.getAttribute("mode") === "scroll";
  }

  /** A step's scene: `initialScene` changed by each step up to it, and by the answers that the step has revealed. */
  getStepScene(step: number, initialScene: Scene): Scene {
    const steps = this.steps.slice(0, step);
    const scene = steps.reduce((scene, element) => element.applyTo(scene), initialScene);
    return [...(steps.at(-1)?.querySelectorAll("kt-check[done][set]") ?? [])].reduce(applyAttributes, scene);
  }

  /** Shows a step, counted from 1, and gives the figures its scene. */
  goToStep(step: number): void {
    if (!this.steps[step - 1]) return;
    const event = new CustomEvent("kt-step", { detail: { step }, bubbles: true, cancelable: true });
    if (!this.dispatchEvent(event)) return;
    this.step = step;
    for (const [index, element] of this.figureElements.entries()) {
      element.scene = this.getStepScene(step, initialScenes.get(this.figures[index]) ?? {});
    }
  }

  /** Makes each step with an invalid `set` show why. */
  validateSteps(): void {
    const initialScene = this.figures[0] && initialScenes.get(this.figures[0]);
    if (initialScene) this.getStepScene(this.steps.length, initialScene);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Capturing also sees a host that scrolls an element of its own, as notebooks do.
    const options = { signal: this.signal, capture: true, passive: true };
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#followScroll(), options);
    this.addEventListener("focusin", this.#followFocus, { signal: this.signal });
  }

  protected configure(figures: Figure[]): void {
    const mode = this.getAttribute("mode");
    if (mode !== null && mode !== "scroll") throw new Error(`mode is “${mode}”, but must be “scroll” or absent.`);
    if (this.steps.length === 0) throw new Error("It has no kt-step elements.");
    for (const figure of figures) if (!initialScenes.has(figure)) initialScenes.set(figure, figure.explicitScene);
  }

  protected override bindFigures(): void {
    super.bindFigures();
    this.validateSteps();
    const [figure] = this.figureElements;
    if (figure && this.step === 0 && (!this.#isScrolling || this.contains(figure))) this.goToStep(1);
    this.#markSteps();
    this.#followScroll();
  }

  protected override render(): unknown {
    const hasFigure = this.querySelector(":scope > [slot=figure]");
    return html`${this.renderError()}
      <div class="lesson ${hasFigure ? "with-figure" : ""}">
        <div class="figure" part="figure"><slot name="figure"></slot></div>
        <div class="steps" part="steps">
          <slot @slotchange=${this.#assignFigureSlot}></slot>
          ${this.#isScrolling || this.errorMessage ? nothing : this.#renderNavigation()}
        </div>
      </div>`;
  }

  #renderNavigation(): unknown {
    const [step, stepCount] = [Math.max(this.step, 1), this.steps.length];
    const renderButton = (label: string, target: number) => {
      const isDisabled = target < 1 || target > stepCount;
      const navigate = () => {
        if (isDisabled) return;
        this.goToStep(target);
        // A screen reader then reads the new step, and Tab leads through its controls.
        this.steps[target - 1].focus({ preventScroll: true });
        this.steps[target - 1].scrollIntoView({ block: "nearest" });
      };
      return html`<button part="button" class=${label.toLowerCase()} aria-disabled=${isDisabled} @click=${navigate}>${label}</button>`;
    };
    const next = renderButton("Next", step + 1);
    return html`<div class="navigation" part="navigation" @keydown=${stopActivationKeys}>
      ${renderButton("Back", step - 1)}
      <span class="position">${step} of ${stepCount}</span>
      ${step < stepCount ? next : html`<slot name="end">${next}</slot>`}
    </div>`;
  }

  /** A child that is or holds a figure goes beside the steps. */
  readonly #assignFigureSlot = (): void => {
    const holdsFigure = (child: Element) => child.matches("kernel-trick") || child.querySelector("kernel-trick");
    const child = [...this.children].find((child) => child.localName !== "kt-step" && holdsFigure(child));
    child?.setAttribute("slot", "figure");
    this.#markSteps();
    this.requestUpdate();
  };

  #markSteps(): void {
    const { steps } = this;
    for (const [index, step] of steps.entries()) {
      step.role = "group";
      step.tabIndex = -1;
      step.ariaLabel = `Step ${index + 1} of ${steps.length}`;
      step.ariaCurrent = index === this.#stepIndex ? "step" : null;
      const isCollapsed = !this.errorMessage && index !== Math.max(this.#stepIndex, 0);
      step.dataset.layout = this.#isScrolling ? "scroll" : isCollapsed ? "collapsed" : "expanded";
    }
  }

  #followScroll(): void {
    const [figure] = this.figureElements;
    if (!figure || !this.#isScrolling || matchMedia("print").matches) return;
    if (this.contains(figure)) this.style.setProperty("--page-background", findBackgroundColor(this));
    else pinPrecedingFigure(figure, this);
    const { top, bottom } = this.getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight) return;
    const index = findStepInView(this.steps, figure);
    const step = Math.max(index + 1, Math.min(this.step, 1));
    if (step !== this.step) this.goToStep(step);
  }

  /** A control in a step acts on that step's scene, even if it was reached without scrolling. */
  readonly #followFocus = (event: FocusEvent): void => {
    const step = this.steps.findIndex((element) => element.contains(event.target as Node)) + 1;
    if (this.#isScrolling && step > 0 && step !== this.step) this.goToStep(step);
  };
}
