// The main plot's legend: an item for each kind of mark that is drawn.

import { getClassLegend, getColorScaleItem, getMistakeLegendItem, getSupportLegendItem } from "../../marks/legend.js";
import type { LegendItem } from "../../marks/types.js";
import { formatNumber, formatSigned, getClassNames } from "../../text/format.js";
import type { BoundaryData } from "./data.js";
import { getPathStyles } from "./styles.js";
import { isPriorShown } from "./text.js";

const SCALE_LABELS = { decision: "f", similarity: "K", eigenfunction: "" };

export function getLegend(data: BoundaryData): LegendItem[] {
  const { scene, palette, summary, view, isRegression, featureCount } = data;
  const styles = getPathStyles(palette);
  const { pinned, colorScale, shading } = view;
  const formatEnd = (value: number) => (isRegression ? formatNumber(value, 2) : formatSigned(value, 2));
  const holdoutShape = isRegression ? "diamond" : "circle";
  const pinnedName =
    pinned &&
    !pinned.error &&
    `pinned: ${pinned.changes.join(", ") || "the same model"}${pinned.isConverged ? "" : " (not converged)"}`;
  const items: (LegendItem | false | undefined)[] = [
    ...(isRegression ? [] : getClassLegend(getClassNames(scene, summary.classCount), palette)),
    summary.holdoutIndices.length > 0 && {
      type: "symbol",
      label: "held out",
      shape: holdoutShape,
      fill: palette.paper,
      stroke: palette.ink,
    },
    data.hasRings && getSupportLegendItem("support vector", palette),
    summary.mistakeIndices.length > 0 && { ...getMistakeLegendItem(palette), layer: "boundary" },
    view.margins.length > 0 && { type: "line", label: isRegression ? "ε-tube" : "margin, f = ±1", ...styles.margin },
    view.uncertainRegion.length > 0 && {
      type: "area",
      label: featureCount === 1 ? "±2σ" : "|f| < 2σ",
      ...styles.uncertainty,
    },
    view.samples.length > 0 && {
      type: "line",
      label: `${isPriorShown(data) ? "prior" : "posterior"} sample`,
      ...styles.sample,
    },
    typeof pinnedName === "string" && { type: "line", label: pinnedName, ...styles.pinned },
    view.previous.length > 0 && { type: "line", label: "before this update", ...styles.previous },
    view.undefinedRegion.length > 0 && { type: "area", label: "f is not finite", ...styles.undefinedRegion },
    colorScale &&
      !data.submodel &&
      shading !== "none" &&
      shading !== "classes" &&
      getColorScaleItem(
        SCALE_LABELS[shading],
        formatEnd(colorScale.low),
        formatEnd(colorScale.high),
        palette,
        colorScale.maxOpacity,
      ),
  ];
  return items.filter((item) => typeof item === "object");
}
