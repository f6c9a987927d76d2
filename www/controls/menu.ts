// A figure's drop-down menus, of which at most one is open.

import { html, nothing, type TemplateResult } from "lit";

export interface Menu {
  label: unknown;
  /** The button's accessible name, where `label` is not text. */
  name?: string;
  className?: string;
  /** Called only while the menu is open. */
  renderContent(): unknown;
}

export class MenuController {
  private current?: { id: string; button: HTMLElement; listeners: AbortController };

  constructor(private readonly requestUpdate: () => void) {}

  render(id: string, { label, name, className = "quiet", renderContent }: Menu): TemplateResult {
    const isOpen = this.current?.id === id;
    const onClick = (event: Event) => (isOpen ? this.close() : this.open(id, event.currentTarget as HTMLElement));
    return html`<div class="menu-anchor" data-menu=${id}>
      <button class=${className} aria-label=${name ?? nothing} aria-expanded=${isOpen} @click=${onClick}>${label}</button>
      ${isOpen ? html`<div class="menu" tabindex="-1">${renderContent()}</div>` : nothing}
    </div>`;
  }

  /** If the focus is in the menu, it returns to the menu's button. */
  close(): void {
    if (!this.current) return;
    const { button, listeners } = this.current;
    this.current = undefined;
    listeners.abort();
    if (button.parentElement?.matches(":focus-within")) button.focus({ preventScroll: true });
    this.requestUpdate();
  }

  private open(id: string, button: HTMLElement): void {
    this.close();
    const listeners = new AbortController();
    const options = { signal: listeners.signal, capture: true };
    const closeIfOutside = (event: Event) => {
      if (!event.composedPath().includes(button.parentElement as Element)) this.close();
    };
    const closeOnEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.close();
    };
    button.ownerDocument.addEventListener("pointerdown", closeIfOutside, options);
    button.ownerDocument.addEventListener("keydown", closeOnEscape, options);
    // A move of the focus within a shadow tree is not dispatched to the document.
    button.getRootNode().addEventListener("focusin", closeIfOutside, options);
    button.ownerDocument.addEventListener("focusin", closeIfOutside, options);
    this.current = { id, button, listeners };
    this.requestUpdate();
  }
}
