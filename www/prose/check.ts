// <kt-check>: a task that the figure checks, or a multiple-choice question.

import { html, nothing, type PropertyDeclarations } from "lit";
import type { Figure } from "../state/figure.js";
import { ProseElement, stopActivationKeys } from "./base.js";
import { applyAttributes, changeFigures, parseChanges } from "./changes.js";
import { type Goal, parseGoal } from "./goal.js";
import type { Answer } from "./public-types.js";

/** Time without a scene change after which the goal is checked, so that a drag through it does not count. */
const DEBOUNCE_MS = 300;

/**
 * With `goal`, a task; with `choices` and `answer`, a question. Once it is met, it has the attribute `done`,
 * shows its `slot="done"` content, and applies its `set` to the figure.
 *
 * @fires kt-answer - A choice was made, or the goal was met.
 */
export class KtCheckElement extends ProseElement {
  static override properties: PropertyDeclarations = { goal: {}, choices: {}, answer: {}, set: {}, done: {} };

  #goal?: Goal;
  #choices: string[] = [];
  readonly #wrongChoices = new Set<string>();
  #attemptCount = 0;
  #hasUncountedChange = false;
  /** Stays set after a check, until the scene changes; it is unset while a check is still owed. */
  #timer?: ReturnType<typeof setTimeout>;

  get #isDone(): boolean {
    return this.hasAttribute("done");
  }

  get #answer(): string | undefined {
    return this.getAttribute("answer")?.trim();
  }

  override disconnectedCallback(): void {
    clearTimeout(this.#timer);
    super.disconnectedCallback();
  }

  protected configure(figures: Figure[]): void {
    const [goal, choices] = [this.getAttribute("goal"), this.getAttribute("choices")];
    this.#goal = undefined;
    this.#choices = [];
    if ((goal === null) === (choices === null)) throw new Error("It needs either goal, or choices and answer.");
    if (goal !== null) this.#goal = parseGoal(goal);
    else this.#choices = parseChoices(choices ?? "", this.#answer);
    // Inside a lesson, `set` is checked against its step's scene when it is applied.
    if (this.hasAttribute("set") && !this.closest("kt-step")) applyAttributes(figures[0].explicitScene, this);
    this.#scheduleCheck();
  }

  protected override handleFigureEvent(event: Event): void {
    if (event.type === "change" && this.#isActive) this.#hasUncountedChange = true;
    this.#scheduleCheck();
  }

  protected override handleFigureUpdate(): void {
    if (this.#timer === undefined) this.#scheduleCheck();
  }

  protected override render(): unknown {
    const isQuestion = this.hasAttribute("choices");
    const lastWrongChoice = [...this.#wrongChoices].at(-1);
    const status = this.#isDone
      ? html`<b>${isQuestion ? "Correct." : "Done."}</b> <slot name="done"></slot>`
      : lastWrongChoice && html`Not “${lastWrongChoice}”. Try again.`;
    return html`<div class="check ${this.#isDone ? "done" : ""}" part="box" role="group" aria-labelledby="prompt">
      <span class="marker" aria-hidden="true">${this.#isDone ? "✓" : isQuestion ? "?" : ""}</span>
      <div>
        <div id="prompt"><slot></slot></div>
        ${this.#choices.length ? html`<div class="choices" @keydown=${stopActivationKeys}>${this.#choices.map(this.#renderChoice)}</div>` : nothing}
        <div class="feedback" role="status">${status || nothing}</div>
        ${this.renderError()}
      </div>
    </div>`;
  }

  readonly #renderChoice = (choice: string): unknown => {
    const state = this.#wrongChoices.has(choice) ? "wrong" : this.#isDone && choice === this.#answer ? "correct" : "";
    return html`<button part="choice" class=${state} aria-disabled=${this.#isDone} aria-pressed=${state !== ""}
      @click=${() => this.#choose(choice)}>${choice}</button>`;
  };

  /** A task in a lesson is checked only during its own step. */
  get #isActive(): boolean {
    return this.closest("kt-step")?.hasAttribute("aria-current") ?? true;
  }

  #choose(choice: string): void {
    if (this.#isDone) return;
    this.#attemptCount++;
    const isCorrect = choice === this.#answer;
    this.#wrongChoices.delete(choice);
    if (!isCorrect) this.#wrongChoices.add(choice);
    this.#recordAnswer(isCorrect);
  }

  #scheduleCheck(): void {
    clearTimeout(this.#timer);
    const isOpen = this.#goal && !this.#isDone && this.#isActive;
    this.#timer = isOpen ? setTimeout(() => this.#checkGoal(), DEBOUNCE_MS) : undefined;
  }

  async #checkGoal(): Promise<void> {
    const timer = this.#timer;
    // A figure with no model has not started; reading `settled` would start every figure of a long page.
    if (!this.#isActive || this.figures.some(({ results, isGestureActive }) => !results.model || isGestureActive)) {
      this.#timer = undefined;
      return;
    }
    if (this.#hasUncountedChange) this.#attemptCount++;
    this.#hasUncountedChange = false;
    await Promise.all(this.figureElements.map((element) => element.settled));
    if (timer !== this.#timer || !this.isConnected || !this.#isActive || this.#isDone) return;
    if (this.figures.length > 0 && this.figures.every((figure) => !figure.results.error && this.#goal?.(figure))) {
      this.#recordAnswer(true);
    }
  }

  #recordAnswer(correct: boolean): void {
    const name = this.getAttribute("name") ?? "";
    const detail: Answer = { name, correct, attempts: this.#attemptCount, link: this.figureElements[0]?.link ?? "" };
    const isApplied = this.runReportingErrors(() => {
      if (correct && this.hasAttribute("set")) changeFigures(this.figures, parseChanges(this));
    });
    if (isApplied) this.toggleAttribute("done", correct);
    this.dispatchEvent(new CustomEvent("kt-answer", { detail, bubbles: true, composed: true }));
  }
}

/** Splits at `|`, or where there is none, at commas. Throws unless `answer` is one of two or more choices. */
function parseChoices(text: string, answer?: string): string[] {
  const parts = text.split(text.includes("|") ? "|" : ",").map((part) => part.trim());
  const choices = [...new Set(parts.filter(Boolean))];
  if (choices.length < 2) throw new Error(`choices is “${text}”, but needs two or more, as in “Yes | No”.`);
  if (answer === undefined) throw new Error("The answer attribute is missing. It repeats the correct choice.");
  if (!choices.includes(answer)) throw new Error(`answer is “${answer}”, but must be one of ${choices.join(" | ")}.`);
  return choices;
}
