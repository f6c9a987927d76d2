// Text in plots: plain labels, labels that point at marks, and rich text.

import type { Palette } from "./palette.js";
import type { Mark, Rect, RichText, TextMark, TextSpan } from "./types.js";

type TextStyle = Partial<Omit<TextMark, "type" | "text" | "x" | "y">>;

/** Muted 12 px text, centred on x, unless `style` says otherwise. */
export function buildText(text: string, x: number, y: number, palette: Palette, style?: TextStyle): TextMark {
  return { type: "text", text, x, y, fontSize: 12 * palette.unit, fill: palette.muted, ...style };
}

/** An estimate for a sans-serif font, so that layout needs no DOM and is the same in every renderer. */
export function estimateTextWidth(text: string, fontSize: number): number {
  let width = 0;
  for (const character of text) {
    if (/[ .,:;'|!ijlft()₀-₉⁰-⁹¹²³]/.test(character)) width += 0.34;
    else width += /[mwMW%\u2e80-\uffff]/.test(character) ? 0.95 : 0.6;
  }
  return width * fontSize;
}

function getLabelStyle(palette: Palette, color: string): TextStyle {
  return { fontSize: 13 * palette.unit, isBold: true, fill: color, halo: palette.surface };
}

export interface Callout {
  text: string;
  /** The pixel positions that the leader line may end at, as x, y, x, y, … It takes the nearest. */
  targets: readonly number[];
  frame: Rect;
  /** The pixel positions that the text should not cover. They alone choose its corner, so it holds still in a drag. */
  obstacles?: readonly number[];
  color?: string;
  layer?: Mark["layer"];
}

/** A bold label near an edge of `frame`, with a leader line to its mark. Empty if no target is in the frame. */
export function buildCallout(callout: Callout, palette: Palette): Mark[] {
  const { text, targets, frame, obstacles = [], color = palette.ink, layer } = callout;
  const { unit } = palette;
  const halfWidth = estimateTextWidth(text, 13 * unit) / 2;
  const columns = [frame.x + frame.width - halfWidth - 12 * unit, frame.x + halfWidth + 40 * unit];
  const rows = [frame.y + 18 * unit, frame.y + frame.height - 38 * unit];
  const countCovered = ([x, y]: number[]) => {
    let coveredCount = 0;
    for (let i = 0; i < obstacles.length; i += 2) {
      if (Math.abs(obstacles[i] - x) < halfWidth + 5 * unit && Math.abs(obstacles[i + 1] - y) < 13 * unit)
        coveredCount++;
    }
    return coveredCount;
  };
  const candidates = rows.flatMap((y) => columns.map((x) => [x, y]));
  const counts = candidates.map(countCovered);
  const [x, y] = candidates[counts.indexOf(Math.min(...counts))];

  let [target, minDistance]: [number[] | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (let i = 0; i < targets.length; i += 2) {
    const [u, v] = [targets[i] - frame.x, targets[i + 1] - frame.y];
    const distance = Math.hypot(targets[i] - x, targets[i + 1] - y);
    const isUnderText = Math.abs(targets[i] - x) < halfWidth && Math.abs(targets[i + 1] - y) < 14 * unit;
    if (u >= 0 && u <= frame.width && v >= 0 && v <= frame.height && !isUnderText && distance < minDistance)
      [target, minDistance] = [[targets[i], targets[i + 1]], distance];
  }
  if (!target) return [];
  // The leader starts where the ray to the target leaves the text's box.
  const [dx, dy] = [target[0] - x, target[1] - y];
  const start = Math.min((halfWidth + 3 * unit) / Math.abs(dx), (11 * unit) / Math.abs(dy), 1);
  return [
    { type: "path", lines: [[x + start * dx, y + start * dy, ...target]], stroke: color, strokeWidth: unit, layer },
    buildText(text, x, y + 4.5 * unit, palette, { ...getLabelStyle(palette, color), layer }),
  ];
}

/** A bold label along the segment [x0, y0, x1, y1], at `fraction` of its length, above it or below it. */
export function buildLineLabel(
  text: string,
  [x0, y0, x1, y1]: readonly number[],
  palette: Palette,
  { color = palette.ink, fraction = 0.5, isBelow = false, layer = undefined as Mark["layer"] } = {},
): TextMark {
  const angle = Math.atan((y1 - y0) / (x1 - x0)) || 0;
  const offset = (isBelow ? -15 : 6) * palette.unit;
  const x = x0 + (x1 - x0) * fraction + offset * Math.sin(angle);
  const y = y0 + (y1 - y0) * fraction - offset * Math.cos(angle);
  return buildText(text, x, y, palette, { ...getLabelStyle(palette, color), angle: (angle * 180) / Math.PI, layer });
}

export function toSpans(text: RichText = []): Exclude<TextSpan, string>[] {
  return [text].flat().map((span) => (typeof span === "string" ? { text: span } : span));
}

export function toPlainText(text?: RichText): string {
  return toSpans(text)
    .map((span) => span.text)
    .join("")
    .replace(/\s+/g, " ");
}

/** Breaks `text` at spaces into lines of at most `maxWidth`. */
export function wrapText(text: string, fontSize: number, maxWidth: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && estimateTextWidth(joined, fontSize) <= maxWidth) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}
