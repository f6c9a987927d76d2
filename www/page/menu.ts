// The page's one dialog.

import { html, render, type TemplateResult } from "lit";

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

export function showMenu(title: string, content: TemplateResult): void {
  const dialog = byId("menu") as HTMLDialogElement;
  const heading = html`<div class="row"><h2 id="menu-title">${title}</h2><button @click=${closeMenu}>Close</button></div>`;
  render([heading, content], dialog);
  dialog.onclick = ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)) closeMenu();
  };
  if (!dialog.open) dialog.showModal();
}

export function closeMenu(): void {
  (byId("menu") as HTMLDialogElement).close();
}
