// Keeps the keyboard's focus in the figure when a render removes the focused control.

/** Runs `update`. If that removes or hides the focused element, its nearest focusable ancestor gets the focus. */
export function preserveFocus(root: ShadowRoot, update: () => void): void {
  const focused = root.activeElement as HTMLElement | null;
  const ancestors: HTMLElement[] = [];
  for (let node = focused?.parentElement; node; node = node.parentElement) ancestors.push(node);
  update();
  const isAvailable = (element: Element) => element.isConnected && !element.closest("[hidden], .toolbar > .unused");
  if (!focused || isAvailable(focused)) return;
  ancestors
    .find((ancestor) => ancestor.hasAttribute("tabindex") && isAvailable(ancestor))
    ?.focus({ preventScroll: true });
}
