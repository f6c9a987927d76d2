// The elements with which prose drives a figure.

import { KtActionElement } from "./action.js";
import { KtCheckElement } from "./check.js";
import { KtLessonElement } from "./lesson.js";
import { KtStepElement } from "./step.js";
import { KtValueElement } from "./value.js";

export const PROSE_ELEMENTS = {
  "kt-value": KtValueElement,
  "kt-action": KtActionElement,
  "kt-check": KtCheckElement,
  "kt-step": KtStepElement,
  "kt-lesson": KtLessonElement,
};
