// How the page and the kt-* elements reach a figure's state. This is not public API.

import type { FigureController } from "../state/controller.js";
import type { Figure } from "../state/figure.js";

/** A registered symbol, because the page's script is bundled apart from the element's. */
export const CONTROLLER = Symbol.for("kernel-trick.controller");

/** `element` is an upgraded <kernel-trick>. */
export function getController(element: Element): FigureController {
  return Reflect.get(element, CONTROLLER);
}

export function getFigure(element: Element): Figure {
  return getController(element);
}
