// Marks as SVG, without a DOM. They become a tree of nodes first, so that a user's text can never become markup.

import { getFrame } from "./scale.js";
import { getShapeOutline } from "./shapes.js";
import type { Sheet } from "./sheet.js";
import type { Mark, RasterImage, Rect } from "./types.js";

export interface SvgNode {
  name: string;
  attributes: Record<string, string | number | undefined>;
  children: (SvgNode | string)[];
}

/** Returns a data URL. A browser encodes with a canvas, which keeps a PNG library out of its script. */
export type ImageEncoder = (image: RasterImage) => string;

function createNode(name: string, attributes: SvgNode["attributes"], children: SvgNode["children"] = []): SvgNode {
  return { name, attributes, children };
}

const roundLength = (length: number): number => Math.round(length * 100) / 100;
const formatLengths = (lengths: number[]): string => lengths.map(roundLength).join(" ");

function getRectAttributes({ x, y, width, height }: Rect): SvgNode["attributes"] {
  return { x: roundLength(x), y: roundLength(y), width: roundLength(width), height: roundLength(height) };
}

export function toSvgNode(mark: Mark, encodeImage: ImageEncoder): SvgNode {
  const { fill = "none", stroke, strokeWidth, opacity } = mark;
  // Opacity applies to each shape, as on a canvas, and not to their group.
  const paint = {
    fill,
    stroke,
    "stroke-width": stroke && strokeWidth && roundLength(strokeWidth),
    "fill-opacity": opacity,
    "stroke-opacity": opacity,
  };
  switch (mark.type) {
    case "path": {
      const d = mark.lines.map((line) => (line.length > 0 ? `M${formatLengths(line)}` : "")).join("");
      return createNode("path", { ...paint, d, "stroke-dasharray": mark.dash && formatLengths(mark.dash) });
    }
    case "rect": {
      const toRect = (rect: Rect) => createNode("rect", { ...getRectAttributes(rect), rx: mark.cornerRadius });
      return createNode("g", paint, mark.rects.map(toRect));
    }
    case "symbol": {
      const { positions, shape, radius } = mark;
      const symbols = Array.from({ length: positions.length / 2 }, (_, i) => {
        const center = positions.slice(2 * i, 2 * i + 2);
        const [cx, cy, r] = [...center, radius].map(roundLength);
        if (shape === "circle") return createNode("circle", { cx, cy, r });
        const vertices = getShapeOutline(shape, radius).map((offset, k) => offset + center[k % 2]);
        return createNode("polygon", { points: formatLengths(vertices) });
      });
      return createNode("g", paint, symbols);
    }
    case "text": {
      const { x, y, angle, halo, fontSize } = mark;
      const attributes = {
        transform: `translate(${formatLengths([x, y])})${angle ? ` rotate(${roundLength(angle)})` : ""}`,
        "font-size": roundLength(fontSize),
        "font-weight": mark.isBold ? 600 : undefined,
        "text-anchor": mark.anchor ?? "middle",
      };
      const haloPaint = { stroke: halo, "stroke-width": roundLength(fontSize / 4), "stroke-opacity": 0.6 };
      const outline = halo && { ...haloPaint, "paint-order": "stroke" };
      return createNode("text", { ...paint, ...outline, ...attributes }, [mark.text]);
    }
    case "image": {
      const href = encodeImage(mark.image);
      return createNode("image", { ...getRectAttributes(mark.rect), preserveAspectRatio: "none", opacity, href });
    }
  }
}

/** A whole SVG document. `title` is its accessible name, and `description` its metadata. */
export function renderSheetToSvg(
  sheet: Sheet,
  encodeImage: ImageEncoder,
  { title = "", description = "" } = {},
): string {
  const { width, height } = sheet;
  const toNode = (mark: Mark) => toSvgNode(mark, encodeImage);
  const groups = sheet.groups.map(({ x, y, size, layers }) => {
    const { background = [], marks, labels = [], clip = getFrame(size) } = layers;
    const clipped = [...background, ...marks].map(toNode);
    // The id is the rectangle itself, so that several documents inlined in one page cannot conflict.
    const id = `clip-${[clip.x, clip.y, clip.width, clip.height].map(Math.round).join("-")}-at-${x}-${y}`;
    const clipPath = createNode("clipPath", { id }, [createNode("rect", getRectAttributes(clip))]);
    const content = clipped.length > 0 ? [clipPath, createNode("g", { "clip-path": `url(#${id})` }, clipped)] : [];
    return createNode("g", { transform: `translate(${x} ${y})` }, [...content, ...labels.map(toNode)]);
  });
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "font-family": sheet.font,
    "stroke-linejoin": "round",
  };
  const metadata = [createNode("title", {}, [title]), createNode("desc", {}, [description])];
  const paper = createNode("rect", { width, height, fill: sheet.paper });
  return serializeSvg(createNode("svg", attributes, [...metadata, paper, ...groups]));
}

/** XML cannot represent control characters, lone surrogates or noncharacters, so they become spaces. */
function escapeXml(text: string, markupCharacters: RegExp): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(markupCharacters, (character) => `&#${character.charCodeAt(0)};`);
}

function serializeSvg(node: SvgNode | string): string {
  if (typeof node === "string") return escapeXml(node, /[&<>]/g);
  const attributes = Object.entries(node.attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value), /[&<>"]/g)}"`);
  return `<${node.name}${attributes.join("")}>${node.children.map(serializeSvg).join("")}</${node.name}>`;
}
