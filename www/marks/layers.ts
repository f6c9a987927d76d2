// Operations on whole plots: hiding and highlighting layers, and moving points between two layouts.

import type { Mark, PlotLayers } from "./types.js";

/** The opacity of the other marks while one layer is highlighted. */
const DIMMED_OPACITY = 0.3;

function mapLayers(layers: PlotLayers, transform: (marks: Mark[]) => Mark[]): PlotLayers {
  const { background = [], marks, labels = [] } = layers;
  return { ...layers, background: transform(background), marks: transform(marks), labels: transform(labels) };
}

function listMarks({ background = [], marks, labels = [] }: PlotLayers): Mark[] {
  return [...background, ...marks, ...labels];
}

/** Removes the marks of the `hidden` layers, and dims all but the `highlighted` one if the plot has it. */
export function styleLayers(layers: PlotLayers, hidden: readonly string[] = [], highlighted?: string): PlotLayers {
  const visible = mapLayers(layers, (marks) => marks.filter(({ layer }) => !layer || !hidden.includes(layer)));
  if (!highlighted || !listMarks(visible).some(({ layer }) => layer === highlighted)) return visible;
  const emphasize = (mark: Mark): Mark =>
    mark.layer === highlighted
      ? { ...mark, opacity: mark.stroke ? 1 : mark.opacity, strokeWidth: 1.6 * (mark.strokeWidth ?? 1) }
      : { ...mark, opacity: (mark.opacity ?? 1) * DIMMED_OPACITY };
  return mapLayers(visible, (marks) => marks.map(emphasize));
}

/** The pixel position of each data point that `layers` draws, by its index. */
export function getPointPositions(layers: PlotLayers): Map<number, number[]> {
  const positions = new Map<number, number[]>();
  for (const mark of listMarks(layers)) {
    if (mark.type !== "symbol") continue;
    for (const [i, index] of mark.indices?.entries() ?? [])
      positions.set(index, mark.positions.slice(2 * i, 2 * i + 2));
  }
  return positions;
}

/** `layers` with each data point at `fraction` of the way from its position in `origins`. */
export function interpolatePoints(layers: PlotLayers, origins: Map<number, number[]>, fraction: number): PlotLayers {
  const interpolate = (mark: Mark): Mark => {
    if (mark.type !== "symbol" || !mark.indices) return mark;
    const { indices } = mark;
    const positions = mark.positions.map((target, i) => {
      const origin = origins.get(indices[i >> 1])?.[i % 2] ?? target;
      return origin + (target - origin) * fraction;
    });
    return { ...mark, positions };
  };
  return mapLayers(layers, (marks) => marks.map(interpolate));
}
