// The ES module: defines <kernel-trick>, and exports the core.

import { KernelTrickElement } from "./element.js";
import { PROSE_ELEMENTS } from "./prose/index.js";

export * from "./core.js";
export type { Answer, KtLessonElement, KtValueElement } from "./prose/public-types.js";
export { KernelTrickElement };

// A notebook may load this module many times.
for (const [name, type] of Object.entries({ "kernel-trick": KernelTrickElement, ...PROSE_ELEMENTS })) {
  if (!customElements.get(name)) customElements.define(name, type);
}

declare global {
  interface HTMLElementTagNameMap {
    "kernel-trick": KernelTrickElement;
  }
}
