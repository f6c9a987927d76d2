// The published types of the kt-* elements. They import nothing, because the package has no dependencies.

/** The `detail` of a `kt-answer` event. */
export interface Answer {
  name: string;
  correct: boolean;
  /** The choices made so far, or for a goal, the reader's changes to the figure. A drag counts once. */
  attempts: number;
  /** The scene at that moment, in link syntax. */
  link: string;
}

export interface KtValueElement extends HTMLElement {
  readonly value: number | undefined;
}

export interface KtLessonElement extends HTMLElement {
  /** The current step, from 1. */
  step: number;
}

declare global {
  interface HTMLElementTagNameMap {
    "kt-value": KtValueElement;
    "kt-action": HTMLElement;
    "kt-check": HTMLElement;
    "kt-step": HTMLElement;
    "kt-lesson": KtLessonElement;
  }
  interface GlobalEventHandlersEventMap {
    "kt-answer": CustomEvent<Answer>;
    "kt-step": CustomEvent<{ step: number }>;
  }
}
