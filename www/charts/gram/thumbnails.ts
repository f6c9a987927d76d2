// The small picture of one eigenfunction.

import type { Thumbnail } from "../../../build/wasm.js";
import { getClassIndex } from "../../marks/points.js";
import { Scale } from "../../marks/scale.js";
import type { Mark, Rect, SymbolMark } from "../../marks/types.js";
import type { ChartData } from "../chart.js";
import { getShadedImage } from "../shaded-image.js";

export function buildThumbnail(
  { palette, model }: ChartData,
  thumbnail: Thumbnail,
  sampleIndices: number[],
  rect: Rect,
): Mark[] {
  const { ink, unit } = palette;
  if (thumbnail.type === "field")
    return [{ type: "image", image: getShadedImage(thumbnail.grid, palette, 0, 0.78), rect }];

  const scale = new Scale({ left: 0, right: 1, bottom: -1.15, top: 1.15 }, rect);
  const marks: Mark[] = [
    { type: "rect", rects: [rect], fill: palette.grid, opacity: 0.5 },
    { type: "path", lines: [scale.toPixels([0, 0, 1, 0])], stroke: palette.neutral, strokeWidth: 0.6 * unit },
  ];
  const { values } = thumbnail;
  // A curve is in order already. Points go from left to right by class or target.
  const getTarget = (i: number) =>
    thumbnail.type === "curve" ? i : ((model?.targets ?? model?.labels)?.[sampleIndices[i]] ?? 0);
  const order = [...values.keys()].sort((a, b) => getTarget(a) - getTarget(b));
  const positions = scale.toPixels(order.flatMap((i, rank) => [(rank + 0.5) / values.length, values[i]]));
  if (thumbnail.type === "curve")
    return [...marks, { type: "path", lines: [positions], stroke: ink, strokeWidth: 1.4 * unit }];

  const groups: SymbolMark[] = [];
  order.forEach((i, rank) => {
    const label = model?.labels?.[sampleIndices[i]];
    const classIndex = getClassIndex(label ?? 0);
    const fill = label === undefined ? palette.muted : palette.classColors[classIndex];
    groups[classIndex] ??= { type: "symbol", shape: "circle", positions: [], radius: 0.9 * unit, fill };
    groups[classIndex].positions.push(positions[2 * rank], positions[2 * rank + 1]);
  });
  return [...marks, ...groups.filter(Boolean)];
}
