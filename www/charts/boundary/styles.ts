// The paint of each kind of line and area on the main plot, shared by its marks and its legend.

import type { Palette } from "../../marks/palette.js";
import type { PathMark } from "../../marks/types.js";

export type PathStyle = Omit<PathMark, "type" | "lines">;

export function getPathStyles({ ink, accent, unit }: Palette) {
  return {
    boundary: { stroke: ink, strokeWidth: 2 * unit, layer: "boundary" },
    classBorder: { stroke: ink, strokeWidth: 1.3 * unit, layer: "boundary" },
    threshold: { stroke: ink, strokeWidth: unit, layer: "boundary" },
    level: { stroke: ink, strokeWidth: 0.9 * unit, opacity: 0.5, layer: "boundary" },
    margin: { stroke: ink, strokeWidth: unit, opacity: 0.65, dash: [5 * unit, 3 * unit], layer: "margins" },
    marginWidth: { stroke: ink, strokeWidth: 1.3 * unit, layer: "margins" },
    uncertainty: { fill: ink, opacity: 0.13, layer: "margins" },
    tube: { fill: ink, opacity: 0.07, layer: "margins" },
    residual: { stroke: ink, strokeWidth: 0.8 * unit, opacity: 0.35 },
    sample: { stroke: ink, strokeWidth: unit, opacity: 0.4 },
    pinned: { stroke: ink, strokeWidth: 5 * unit, opacity: 0.25 },
    previous: { stroke: ink, strokeWidth: 1.6 * unit, opacity: 0.8, dash: [2 * unit, 3 * unit] },
    liftLine: { stroke: accent, strokeWidth: 1.6 * unit, dash: [6 * unit, 4 * unit] },
    undefinedRegion: { fill: ink, opacity: 0.22 },
    zeroAxis: { stroke: ink, opacity: 0.3, layer: "axes" },
  } satisfies Record<string, PathStyle>;
}
