// Input that the whole figure takes: undo and redo by keyboard, and dropped or pasted data.

import type { Figure } from "../state/figure.js";

function isTyping(event: Event): boolean {
  return (event.target as Element).matches("input[type=text], input[type=number], textarea");
}

export function handleKeyDown(figure: Figure, event: KeyboardEvent): void {
  const hasModifier = event.ctrlKey || event.metaKey;
  // A slide show would act on these keys too. Page Up and Page Down pass, for presentation remotes.
  if (!/^(Page|Esc|Tab|F\d)/.test(event.key) && !hasModifier) event.stopPropagation();
  const key = event.key.toLowerCase();
  if (!hasModifier || !["z", "y"].includes(key) || isTyping(event)) return;
  event.preventDefault();
  event.stopPropagation();
  if (key === "y" || event.shiftKey) figure.redo();
  else figure.undo();
}

/** Accepts a drag, drop or paste that holds data for the figure, and returns that data if it has any. */
export function acceptTransfer(figure: Figure, event: DragEvent | ClipboardEvent): File[] | string | undefined {
  const transfer = "dataTransfer" in event ? event.dataTransfer : event.clipboardData;
  const isPaste = event.type === "paste";
  if (!transfer || !figure.isKeyEditable("points")) return;
  if (!transfer.types.includes("Files") && (!isPaste || isTyping(event))) return;
  event.preventDefault();
  // Copied cells come with a picture of themselves, so their text has priority.
  return (isPaste && transfer.getData("text/plain")) || (transfer.files.length > 0 ? [...transfer.files] : undefined);
}
