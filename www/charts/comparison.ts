// The DOM-free parts of `compare`: each plot's scene and title, the shared axes, and the one legend.

import { KERNELS } from "../../build/catalog.js";
import { getKeyLabel, getValueLabel } from "../controls/labels.js";
import type { LegendItem, RichText } from "../marks/types.js";
import { isDeepEqual } from "../state/equality.js";
import { type ResolvedScene, resolveScene } from "../state/resolved-scene.js";
import { parseLink } from "../state/scene.js";
import { formatNumber, formatPercent } from "../text/format.js";
import type { ChartData } from "./chart.js";

export type ComparedScene = Omit<ResolvedScene, "handle"> & { title: string };

export function listComparedScenes(base: ResolvedScene): ComparedScene[] {
  return (base.handle?.getComparedScenes() ?? []).map((handle, index) => {
    const { handle: _, ...scene } = resolveScene(handle, base);
    handle.free();
    return { ...scene, title: formatChanges(base.full.compare?.[index] ?? "") };
  });
}

/** `kernel=rbf&gamma=2` as "RBF kernel, γ = 2". */
export function formatChanges(link: string): string {
  const formatChange = ([key, value]: [string, unknown]): string => {
    const text = String(value);
    if (key === "kernel") return `${KERNELS.find(({ name }) => name === text)?.label ?? text} kernel`;
    if (key === "learner") return getValueLabel(text);
    if (key === "preset") return text === "xor" ? "XOR" : text;
    return key === "points" || key === "labels" || key === "targets" ? `own ${key}` : `${getKeyLabel(key)} = ${text}`;
  };
  return Object.entries(parseLink(link)).map(formatChange).join(", ") || "unchanged";
}

/** `scenes` zoomed to the union of their plots' bounds, or `undefined` if those are equal already. */
export function shareAxes(scenes: ComparedScene[], results: Pick<ChartData, "views">[]): ComparedScene[] | undefined {
  const bounds = results.flatMap(({ views }) => views.boundary?.bounds ?? []);
  if (bounds.every((other) => isDeepEqual(other, bounds[0]))) return undefined;
  const zoom = (["left", "right", "bottom", "top"] as const).map((side, index) =>
    (index % 2 ? Math.max : Math.min)(...bounds.map((other) => other[side])),
  );
  return scenes.map((scene) => ({
    ...scene,
    explicit: { ...scene.explicit, zoom },
    full: { ...scene.full, zoom },
    settings: { ...scene.settings, zoom },
  }));
}

/** Each item once. Colour scales that differ between the plots lose their numbers. */
export function mergeLegends(legends: LegendItem[][]): LegendItem[] {
  const items = new Map<string, LegendItem>();
  for (const item of legends.flat()) {
    const previous = items.get(item.label);
    if (!previous) items.set(item.label, item);
    else if (previous.type === "gradient" && !isDeepEqual(previous, item)) {
      items.set(item.label, { ...previous, low: "low", high: "high" });
    }
  }
  return [...items.values()];
}

export function getColumnCount(plotCount: number): number {
  return plotCount === 4 ? 2 : Math.min(plotCount, 3);
}

/** One plot's scores, in a line. */
export function formatScores({ model }: Pick<ChartData, "model">): RichText {
  if (!model) return "";
  const isRegression = typeof model.rmse === "number";
  const training = isRegression
    ? `RMSE ${formatNumber(model.rmse as number)}`
    : `${formatPercent(model.accuracy)} correct`;
  const heldOut = isRegression ? model.holdoutRmse : model.holdoutAccuracy;
  const format = isRegression ? formatNumber : formatPercent;
  return [
    { text: training, isBold: true },
    typeof heldOut === "number" ? `, ${format(heldOut)} held out` : "",
    model.stop === "converged" || model.stop === "step" ? "" : " (not converged)",
  ];
}
