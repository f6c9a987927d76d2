// Marks: what a plot draws, as plain data in CSS pixels. The canvas and the SVG renderer both take them.

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

/** The parts of a plot that `hide` can remove and that prose can highlight. */
export type LayerName = "axes" | "shading" | "boundary" | "support" | "margins";

export interface Paint {
  fill?: string;
  stroke?: string;
  strokeWidth?: number;
  opacity?: number;
  layer?: LayerName;
}

/** Polylines, each as x, y, x, y, … With `fill` they are polygons under the nonzero rule. */
export interface PathMark extends Paint {
  type: "path";
  lines: number[][];
  dash?: number[];
}

/** Axis-aligned rectangles. A canvas fills these many times faster than one path around them all. */
export interface RectMark extends Paint {
  type: "rect";
  rects: Rect[];
  cornerRadius?: number;
}

export type Shape =
  | "circle"
  | "triangle"
  | "square"
  | "diamond"
  | "triangleDown"
  | "plus"
  | "star"
  | "cross"
  | "pentagon"
  | "triangleLeft"
  | "triangleRight"
  | "hourglass";

/** One shape repeated at x, y, x, y, … */
export interface SymbolMark extends Paint {
  type: "symbol";
  positions: number[];
  shape: Shape;
  radius: number;
  /** The data point of each position, by which a transition matches old and new positions. */
  indices?: number[];
}

export interface TextMark extends Paint {
  type: "text";
  text: string;
  x: number;
  /** The baseline. */
  y: number;
  fontSize: number;
  /** The default is "middle". */
  anchor?: "start" | "middle" | "end";
  isBold?: boolean;
  /** Clockwise, in degrees, about (x, y). */
  angle?: number;
  /** The colour of an outline that keeps the text legible over other marks. */
  halo?: string;
}

/** RGBA bytes, row by row from the top. An `ImageData` is one. */
export interface RasterImage extends Size {
  data: Uint8ClampedArray;
}

/** An image stretched over `rect`. It is compared by identity, so reuse the object while its pixels are unchanged. */
export interface ImageMark extends Paint {
  type: "image";
  image: RasterImage;
  rect: Rect;
}

export type Mark = PathMark | RectMark | SymbolMark | TextMark | ImageMark;

/** A whole plot, in painting order. A chart may extend it with what hit testing needs, such as its scale. */
export interface PlotLayers {
  /** What changes with every frame of a drag: the shading, contours and support vectors' rings. */
  background?: Mark[];
  /** The data. While these are unchanged, a large set of them is painted from a cached bitmap. */
  marks: Mark[];
  /** Axes and labels, which are never clipped. */
  labels?: Mark[];
  /** Clips `background` and `marks`. The default is the whole plot. */
  clip?: Rect;
  /** When this changes, symbols that have `indices` move to their new positions in an eased transition. */
  transitionKey?: string;
}

/** A run of text. A tone that is a number is that class's colour; "accent" is only for what the reader can move. */
export type TextSpan = string | { text: string; isBold?: boolean; tone?: "accent" | "danger" | number };
export type RichText = string | TextSpan[];

export type LegendItem = { label: string; layer?: LayerName } & (
  | ({ type: "symbol"; shape: Shape } & Paint)
  | { type: "line"; stroke: string; strokeWidth?: number; opacity?: number; dash?: number[] }
  | { type: "area"; fill: string; opacity?: number }
  /** A colour scale: evenly spaced `colors`, between the texts `low` and `high`. */
  | { type: "gradient"; colors: string[]; low: string; high: string }
);
