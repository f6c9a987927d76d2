// The chart above the scrubber of Step through: the mistakes in each epoch, and the current visit.

import type { Steps } from "../../build/wasm.js";
import type { Palette } from "../marks/palette.js";
import { getFrame, Scale } from "../marks/scale.js";
import { buildText } from "../marks/text.js";
import type { PlotLayers, Size } from "../marks/types.js";
import { formatCount, formatInteger } from "../text/format.js";
import type { Chart } from "./chart.js";

/** Half the scrubber's thumb, so that its centre lines up with the cursor. */
const SIDE_MARGIN_PX = 9;
/** Narrower bars have no room for their number. */
const MIN_LABELLED_BAR_PX = 22;
const MAX_DESCRIBED_EPOCHS = 20;

export const stepsChart: Chart = {
  getRequests: () => [{ name: "steps" }],
  getText: () => ({ title: "Step through" }),
  buildLayers: ({ views, palette }, size) => (views.steps ? buildTimeline(views.steps, size, palette) : { marks: [] }),
};

export function describeTimeline({ mistakes }: Steps): string {
  const ending = mistakes.length > MAX_DESCRIBED_EPOCHS ? " and so on" : "";
  return `Mistakes in each epoch: ${mistakes.slice(0, MAX_DESCRIBED_EPOCHS).join(", ")}${ending}`;
}

export function buildTimeline({ mistakes, step, epochLength }: Steps, size: Size, palette: Palette): PlotLayers {
  const { unit } = palette;
  const frame = getFrame(size, { left: SIDE_MARGIN_PX, right: SIDE_MARGIN_PX, top: 32, bottom: 1 }, unit);
  const maxMistakes = Math.max(1, ...mistakes);
  const scale = new Scale({ left: 0, right: mistakes.length || 1, bottom: 0, top: maxMistakes }, frame);
  const bars = mistakes.map((count, epoch) => scale.getBarRect(epoch, count));
  const isLabelled = frame.width / mistakes.length >= MIN_LABELLED_BAR_PX * unit;
  // Only finished epochs get their number, so that a reader can predict the rest.
  const finishedBars = bars.slice(0, Math.floor(step / (epochLength || 1)));
  const barLabels = finishedBars.map(({ x, y, width }, epoch) =>
    buildText(formatInteger(mistakes[epoch]), x + width / 2, y - 3 * unit, palette),
  );
  const range = isLabelled ? "" : `, up to ${formatInteger(maxMistakes)}`;
  const title = `Mistakes in each of ${formatCount(mistakes.length, "epoch")}${range}`;
  const cursorX = scale.toPixelX(step / (epochLength || 1));
  const baseY = frame.y + frame.height;
  return {
    marks: [
      { type: "rect", rects: bars, fill: palette.neutral },
      {
        type: "path",
        lines: [[frame.x, baseY, frame.x + frame.width, baseY]],
        stroke: palette.neutral,
        strokeWidth: 1,
      },
      {
        type: "path",
        lines: [[cursorX, frame.y, cursorX, size.height]],
        stroke: palette.accent,
        strokeWidth: 2 * unit,
      },
    ],
    labels: [buildText(title, 0, 11 * unit, palette, { anchor: "start" }), ...(isLabelled ? barLabels : [])],
  };
}
