// The colours and type of a plot. Every colour is "#rrggbb", which any program that opens an SVG understands.

export interface Palette {
  /** Text and the boundary. */
  ink: string;
  /** Tick labels and secondary text. */
  muted: string;
  /** Bars and other marks that belong to no class. */
  neutral: string;
  /** Grid lines. */
  grid: string;
  /** The background of a plot. */
  surface: string;
  paper: string;
  negative: string;
  positive: string;
  /** Only for what the reader can move. */
  accent: string;
  danger: string;
  /** Twelve colours by class index, starting with `negative` and `positive`. */
  classColors: readonly string[];
  font: string;
  /** 1 at the default font size. Multiply every length by it, so that lines and points grow with the type. */
  unit: number;
  isDark: boolean;
}

export type BaseColors = Pick<Palette, "ink" | "paper" | "negative" | "positive" | "accent" | "danger">;

const LIGHT_COLORS: BaseColors = {
  ink: "#1c1f26",
  paper: "#ffffff",
  negative: "#2068d0",
  positive: "#e87300",
  accent: "#7339c4",
  danger: "#c0262d",
};
const DARK_COLORS: BaseColors = {
  ink: "#e6e8ee",
  paper: "#16181d",
  negative: "#62a3ff",
  positive: "#ffa043",
  accent: "#c9a2ff",
  danger: "#ff8585",
};

// Classes 2 to 11. Hues that a dichromat confuses differ in lightness, and every class has its own shape.
const LIGHT_CLASS_COLORS = "#4aa873 #a00043 #00b6fe #4c3100 #cb70b1 #281192 #d4a400 #737476 #ce3c0c #00585b".split(" ");
const DARK_CLASS_COLORS = "#00dda0 #c23664 #b6f0ff #a6947e #f5aee1 #4f55c3 #f1e700 #768cb6 #ea680a #e4ffd7".split(" ");

export function createPalette(
  isDark = false,
  overrides: Partial<BaseColors & Pick<Palette, "font" | "unit">> = {},
): Palette {
  const defaults = { ...(isDark ? DARK_COLORS : LIGHT_COLORS), font: "Inter, system-ui, sans-serif", unit: 1 };
  const base = { ...defaults, ...overrides };
  const mixInk = (fraction: number) => mixColors(base.paper, base.ink, fraction);
  return {
    ...base,
    muted: mixInk(0.72),
    neutral: mixInk(0.34),
    grid: mixInk(0.11),
    surface: mixInk(isDark ? 0.045 : 0.025),
    classColors: [base.negative, base.positive, ...(isDark ? DARK_CLASS_COLORS : LIGHT_CLASS_COLORS)],
    isDark,
  };
}

export function parseColor(color: string): number[] {
  return [1, 3, 5].map((offset) => Number.parseInt(color.slice(offset, offset + 2), 16));
}

export function formatColor(channels: Iterable<number>): string {
  return `#${Array.from(channels, (channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
}

/** With red in the lowest byte, as the engine takes it. */
export function packColor(color: string): number {
  return parseColor(color).reduceRight((packed, channel) => packed * 256 + channel);
}

export function mixColors(from: string, to: string, fraction: number): string {
  const target = parseColor(to);
  return formatColor(parseColor(from).map((channel, i) => channel + (target[i] - channel) * fraction));
}

/** The diverging scale: `negative` at −1, the plot's surface at 0, and `positive` at +1. */
export function getDivergingColor(value: number, palette: Palette): string {
  return mixColors(palette.surface, value < 0 ? palette.negative : palette.positive, Math.min(Math.abs(value), 1));
}
