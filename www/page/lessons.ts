// Runs a lesson in the figure's side rail. The scene's `lesson` and `page` say which, so links and history work.

import { html, render } from "lit";
import type { Scene } from "../../build/wasm.js";
import { getFigure } from "../element/internals.js";
import type { KernelTrickElement } from "../element.js";
import { LESSON_MARKUP } from "../lessons/index.js";
import type { KtLessonElement } from "../prose/lesson.js";
import type { Figure } from "../state/figure.js";
import { closeMenu, showMenu } from "./menu.js";

/** Inert until they are imported into the document. */
const LESSONS = LESSON_MARKUP.map(
  (innerHTML) => Object.assign(document.createElement("template"), { innerHTML }).content.children[0] as HTMLElement,
);
/** A link with only these keys names a step, and takes the step's scene. */
const STEP_LINK_KEYS = ["version", "theme", "lesson", "page"];
const STORAGE_KEY = "kernel-trick.completed-checks";

export class LessonRunner {
  readonly #element: KernelTrickElement;
  readonly #figure: Figure;
  readonly #rail = Object.assign(document.createElement("section"), { slot: "rail", className: "lesson" });
  #current?: { number: number; lesson: KtLessonElement };

  constructor(element: KernelTrickElement) {
    this.#element = element;
    this.#figure = getFigure(element);
    this.#rail.ariaLabel = "Lesson";
    const initialScene = element.scene;
    let isFirstScene = true;
    element.addEventListener("scene-change", () => {
      const fallbackScene = isFirstScene ? initialScene : undefined;
      isFirstScene = false;
      this.#followScene(fallbackScene);
    });
    this.#rail.addEventListener("kt-step", (event) => {
      event.preventDefault();
      if (this.#current) this.#goToStep(this.#current.number, event.detail.step);
    });
    this.#rail.addEventListener("kt-answer", () => {
      const checks = [...this.#rail.querySelectorAll("kt-check[done]")];
      saveCompletedChecks(checks.map((check) => check.getAttribute("name") ?? ""));
    });
  }

  openMenu(): void {
    const renderItem = ({ dataset }: HTMLElement, index: number) => {
      const start = () => {
        closeMenu();
        this.#startLesson(index + 1);
      };
      return html`<li><button @click=${start}><b>${index + 1}. ${dataset.title}</b><span>${dataset.summary}</span></button></li>`;
    };
    showMenu("Lessons", html`<ol class="lesson-list">${LESSONS.map(renderItem)}</ol>`);
  }

  #startLesson(number: number): void {
    saveCompletedChecks([]);
    this.#current = undefined;
    this.#goToStep(number, 1);
    this.#rail.querySelector("h2")?.focus();
  }

  #leaveLesson(): void {
    this.#figure.leaveLesson();
    document.getElementById("lessons-button")?.focus();
  }

  #goToStep(number: number, page: number): void {
    this.#figure.replaceScene(this.#getStepScene(number, page));
  }

  #getStepScene(number: number, page: number): Scene {
    const { theme } = this.#figure.explicitScene;
    return { ...this.#loadLesson(number).getStepScene(page, { theme }), lesson: number, page };
  }

  #loadLesson(number: number): KtLessonElement {
    if (this.#current?.number === number) return this.#current.lesson;
    const lesson = document.importNode(LESSONS[number - 1], true) as KtLessonElement;
    const completed = loadCompletedChecks();
    for (const check of lesson.querySelectorAll("kt-check")) {
      check.toggleAttribute("done", completed.includes(check.getAttribute("name") ?? ""));
    }
    const isLast = number === LESSONS.length;
    const button = Object.assign(document.createElement("button"), { slot: "end", className: "lesson-next" });
    button.textContent = isLast ? "Finish" : "Next lesson";
    button.onclick = () => (isLast ? this.#leaveLesson() : this.#startLesson(number + 1));
    lesson.append(button);
    this.#current = { number, lesson };
    return lesson;
  }

  /** `fallbackScene` replaces a link to an unknown step where the reader has no scene to return to. */
  #followScene(fallbackScene?: Scene): void {
    const scene = this.#figure.explicitScene;
    const { lesson: number, page = 1 } = scene;
    if (number === undefined) {
      this.#current = undefined;
      this.#rail.remove();
      return;
    }
    const isStepLink = Object.keys(scene).every((key) => STEP_LINK_KEYS.includes(key));
    const error = findStepError(number, page);
    if (error) {
      if (!isStepLink) this.#figure.change({ lesson: undefined, page: undefined }, "");
      else if (fallbackScene) this.#element.scene = fallbackScene;
      else this.#figure.leaveLesson();
      this.#figure.reportError(error);
    } else if (isStepLink) this.#element.scene = this.#getStepScene(number, page);
    else this.#renderRail(number, page);
  }

  #renderRail(number: number, page: number): void {
    const lesson = this.#loadLesson(number);
    // A step's `controls` are not the reader's to change, so a difference means that the link brought another scene.
    const isOtherScene = `${this.#getStepScene(number, page).controls}` !== `${this.#figure.explicitScene.controls}`;
    if (lesson.step !== page) lesson.step = page;
    const content = html`<div class="lesson-heading">
        <h2 tabindex="-1">${number}. ${lesson.dataset.title}</h2>
        <button aria-label="Leave the lesson" title="Leave the lesson" @click=${() => this.#leaveLesson()}>✕</button>
      </div>
      <p class="lesson-notice" ?hidden=${!isOtherScene}>This link shows another scene than the step describes.
        <button @click=${() => this.#goToStep(number, page)}>Show the step's scene</button></p>
      ${lesson}`;
    render(content, this.#rail);
    if (!this.#rail.isConnected) this.#element.append(this.#rail);
  }
}

function findStepError(number: number, page: number): { key: string; message: string } | undefined {
  const stepCount = LESSONS[number - 1]?.querySelectorAll("kt-step").length;
  if (!stepCount) return { key: "lesson", message: `lesson is ${number}, but the lessons are 1 to ${LESSONS.length}.` };
  if (page <= stepCount) return undefined;
  return { key: "page", message: `page is ${page}, but lesson ${number} has steps 1 to ${stepCount}.` };
}

// A sandboxed frame has no storage. Its questions are then asked again after a reload.

function loadCompletedChecks(): string[] {
  try {
    return sessionStorage.getItem(STORAGE_KEY)?.split(" ") ?? [];
  } catch {
    return [];
  }
}

function saveCompletedChecks(names: string[]): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, names.join(" "));
  } catch {}
}
