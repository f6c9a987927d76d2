// Icons as strokes, because few fonts draw these symbols alike.

import { html, type TemplateResult } from "lit";

const ICON_PATHS = {
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7.2a3.7 3.7 0 0 1 0 7.4H7",
  redo: "m10.5 3 3 3-3 3m3-3H6.3a3.7 3.7 0 0 0 0 7.4H9",
  close: "m3.5 3.5 9 9m0-9-9 9",
  more: "M2.7 8a.4.4 0 1 0 0-.01M7.6 8a.4.4 0 1 0 0-.01M12.5 8a.4.4 0 1 0 0-.01",
  down: "m4 6.5 4 4 4-4",
  up: "m4 10 4-4 4 4",
  play: "M4.5 3v10L13 8z",
};

export function renderIcon(name: keyof typeof ICON_PATHS): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICON_PATHS[name]} /></svg>`;
}
