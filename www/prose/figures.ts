// Finds the figures that a prose element acts on.

import type { KernelTrickElement } from "../element.js";

/**
 * The figures named by `for`; else those of the enclosing lesson; else the nearest one before `element`, or after it.
 * Throws if there is none.
 */
export function findFigureElements(element: Element): KernelTrickElement[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = element.getAttribute("for")?.match(/[^\s,]+/g);
  if (ids) return ids.map((id) => getFigureById(root, id));

  const lesson = element.parentElement?.closest("kt-lesson");
  if (lesson) return findFigureElements(lesson);
  const ownFigure = element.localName === "kt-lesson" && element.querySelector("kernel-trick");
  if (ownFigure) return [ownFigure];

  const figures = [...root.querySelectorAll("kernel-trick")];
  const precedes = (figure: Element) => element.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_PRECEDING;
  const nearest = figures.findLast(precedes) ?? figures[0];
  if (!nearest) throw new Error("The page has no kernel-trick figure to act on.");
  return [nearest];
}

function getFigureById(root: Document | ShadowRoot, id: string): KernelTrickElement {
  const target = root.getElementById(id);
  if (target?.localName === "kernel-trick") return target as KernelTrickElement;
  const cause = target ? `is a ${target.localName} element, not a kernel-trick figure` : "is the id of no figure";
  throw new Error(`for names “${id}”, which ${cause}.`);
}
