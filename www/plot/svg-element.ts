// Marks as live SVG elements, for overlays and legends.

import { type SvgNode, toSvgNode } from "../marks/svg.js";
import type { Mark } from "../marks/types.js";
import { encodeImage } from "./paint.js";

export function createSvgElement({ name, attributes, children }: SvgNode): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(attribute, String(value));
  }
  element.append(...children.map((child) => (typeof child === "string" ? child : createSvgElement(child))));
  return element;
}

export function createMarkElements(marks: readonly Mark[]): SVGElement[] {
  return marks.map((mark) => createSvgElement(toSvgNode(mark, encodeImage)));
}
