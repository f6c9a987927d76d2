// Paints marks on a canvas.

import { getFrame } from "../marks/scale.js";
import { getShapeOutline, MAX_SHAPE_EXTENT } from "../marks/shapes.js";
import type { Sheet } from "../marks/sheet.js";
import type {
  ImageMark,
  Mark,
  Paint,
  PlotLayers,
  RasterImage,
  Rect,
  Size,
  SymbolMark,
  TextMark,
} from "../marks/types.js";

type Context = CanvasRenderingContext2D;

const MAX_SPRITE_COUNT = 400;
const spriteCache = new Map<string, HTMLCanvasElement>();
const imageCache = new WeakMap<RasterImage, HTMLCanvasElement>();

/** The context of `canvas`, or of a new one, with this size in device pixels. */
export function getContext({ width, height }: Size, canvas = document.createElement("canvas")): Context {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext("2d") as Context;
}

export function toDevicePixels({ width, height }: Size, density: number): Size {
  return { width: Math.round(width * density), height: Math.round(height * density) };
}

/** Replaces the whole canvas. `marksBitmap`, if given, is `layers.marks` already painted at this size. */
export function paintPlot(
  context: Context,
  layers: PlotLayers,
  density: number,
  font: string,
  marksBitmap?: HTMLCanvasElement,
): void {
  const { width, height } = context.canvas;
  const [first, ...rest] = layers.background ?? [];
  // An image with a pixel for each device pixel is copied, which clears the canvas too and needs no blending.
  const isCopied =
    first?.type === "image" &&
    (first.opacity ?? 1) === 1 &&
    first.image.width === width &&
    first.image.height === height &&
    Math.abs(first.rect.width * density - width) + Math.abs(first.rect.height * density - height) < 2;
  if (isCopied) context.putImageData(toImageData(first.image), 0, 0);
  else context.clearRect(0, 0, width, height);
  paintLayers(context, isCopied ? { ...layers, background: rest } : layers, density, font, marksBitmap);
}

export function paintMarks(context: Context, marks: readonly Mark[], density: number, font: string): void {
  paintLayers(context, { marks: [...marks] }, density, font);
}

export function paintSheet(sheet: Sheet, density: number): HTMLCanvasElement {
  const context = getContext(toDevicePixels(sheet, density));
  context.fillStyle = sheet.paper;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  for (const { x, y, size, layers } of sheet.groups) {
    context.setTransform(1, 0, 0, 1, Math.round(x * density), Math.round(y * density));
    paintLayers(context, { ...layers, clip: layers.clip ?? getFrame(size) }, density, sheet.font);
  }
  return context.canvas;
}

function paintLayers(
  context: Context,
  { background = [], marks, labels = [], clip }: PlotLayers,
  density: number,
  font: string,
  marksBitmap?: HTMLCanvasElement,
): void {
  context.save();
  context.scale(density, density);
  context.lineJoin = "round";
  context.save();
  if (clip) {
    context.beginPath();
    context.rect(...snapToPixels(clip, density));
    context.clip();
  }
  for (const mark of marksBitmap ? background : [...background, ...marks]) paintMark(context, mark, density, font);
  if (marksBitmap) {
    context.globalAlpha = 1;
    context.resetTransform();
    context.drawImage(marksBitmap, 0, 0);
  }
  context.restore();
  for (const mark of labels) paintMark(context, mark, density, font);
  context.restore();
}

function paintMark(context: Context, mark: Mark, density: number, font: string): void {
  context.globalAlpha = mark.opacity ?? 1;
  switch (mark.type) {
    case "path":
      tracePath(context, mark.lines);
      fillAndStroke(context, mark, mark.dash);
      return;
    case "rect":
      if (mark.cornerRadius || mark.stroke) {
        context.beginPath();
        for (const rect of mark.rects) context.roundRect(...snapToPixels(rect, density), mark.cornerRadius ?? 0);
        fillAndStroke(context, mark);
        return;
      }
      context.fillStyle = mark.fill ?? "transparent";
      for (const rect of mark.rects) context.fillRect(...snapToPixels(rect, density));
      return;
    case "symbol":
      paintSymbols(context, mark, density);
      return;
    case "text":
      paintText(context, mark, font);
      return;
    case "image":
      paintImage(context, mark, density);
      return;
  }
}

/** An edge between device pixels is slow to paint, and leaves a seam between neighbours. */
function snapToPixels({ x, y, width, height }: Rect, density: number): [number, number, number, number] {
  const snap = (length: number) => Math.round(length * density) / density;
  return [snap(x), snap(y), snap(x + width) - snap(x), snap(y + height) - snap(y)];
}

function tracePath(context: Context, lines: number[][]): void {
  context.beginPath();
  for (const line of lines) {
    context.moveTo(line[0], line[1]);
    for (let i = 2; i < line.length; i += 2) context.lineTo(line[i], line[i + 1]);
  }
}

function fillAndStroke(context: Context, { fill, stroke, strokeWidth = 1 }: Paint, dash: number[] = []): void {
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (stroke) {
    context.strokeStyle = stroke;
    context.lineWidth = strokeWidth;
    context.setLineDash(dash);
    context.stroke();
  }
}

function paintText(context: Context, mark: TextMark, font: string): void {
  const { text, fontSize, anchor = "middle", angle = 0, halo } = mark;
  context.save();
  context.translate(mark.x, mark.y);
  context.rotate((angle * Math.PI) / 180);
  context.font = `${mark.isBold ? 600 : 400} ${fontSize}px ${font}`;
  context.textAlign = anchor === "middle" ? "center" : anchor;
  if (halo) {
    context.save();
    Object.assign(context, { strokeStyle: halo, lineWidth: fontSize / 4, globalAlpha: 0.6 * context.globalAlpha });
    context.setLineDash([]);
    context.strokeText(text, 0, 0);
    context.restore();
  }
  context.fillStyle = mark.fill ?? "transparent";
  context.fillText(text, 0, 0);
  context.restore();
}

function toImageData(image: RasterImage): ImageData {
  return image instanceof ImageData ? image : new ImageData(image.data as ImageDataArray, image.width, image.height);
}

function getBitmap(image: RasterImage): HTMLCanvasElement {
  let bitmap = imageCache.get(image);
  if (!bitmap) {
    const context = getContext(image);
    context.putImageData(toImageData(image), 0, 0);
    bitmap = context.canvas;
    imageCache.set(image, bitmap);
  }
  return bitmap;
}

export function encodeImage(image: RasterImage): string {
  return getBitmap(image).toDataURL();
}

function paintImage(context: Context, { image, rect }: ImageMark, density: number): void {
  if (image.width > 0 && image.height > 0) context.drawImage(getBitmap(image), ...snapToPixels(rect, density));
}

/** Copies one sprite to whole device pixels, which is many times faster than drawing each shape. */
function paintSymbols(context: Context, mark: SymbolMark, density: number): void {
  const { positions } = mark;
  if (positions.length === 0) return;
  const sprite = getSprite(mark, density);
  const center = sprite.width / 2;
  const transform = context.getTransform();
  context.setTransform(1, 0, 0, 1, transform.e, transform.f);
  for (let i = 0; i < positions.length; i += 2) {
    context.drawImage(
      sprite,
      Math.round(positions[i] * density - center),
      Math.round(positions[i + 1] * density - center),
    );
  }
  context.setTransform(transform);
}

function getSprite(mark: SymbolMark, density: number): HTMLCanvasElement {
  const { shape, radius, fill, stroke, strokeWidth = 1 } = mark;
  const cacheKey = [shape, radius, fill, stroke, strokeWidth, density].join();
  const cached = spriteCache.get(cacheKey);
  if (cached) return cached;
  if (spriteCache.size > MAX_SPRITE_COUNT) spriteCache.clear();
  const center = Math.ceil((radius * (shape === "circle" ? 1 : MAX_SHAPE_EXTENT) + strokeWidth) * density);
  const context = getContext({ width: 2 * center, height: 2 * center });
  context.setTransform(density, 0, 0, density, center, center);
  context.lineJoin = "round";
  if (shape === "circle") context.arc(0, 0, radius, 0, 2 * Math.PI);
  else tracePath(context, [getShapeOutline(shape, radius)]);
  context.closePath();
  fillAndStroke(context, mark);
  spriteCache.set(cacheKey, context.canvas);
  return context.canvas;
}
