// The lines and areas that show the model: its boundary or graph, its margins, its terms and its uncertainty.

import type { Band, ReadingVote, Visit } from "../../../build/wasm.js";
import type { Palette } from "../../marks/palette.js";
import type { Scale } from "../../marks/scale.js";
import type { Mark, PathMark } from "../../marks/types.js";
import type { BoundaryData } from "./data.js";
import { getPathStyles, type PathStyle } from "./styles.js";

/** With more points than this, their residuals would merge into a solid area. */
const MAX_RESIDUAL_COUNT = 500;

export function buildModelMarks(data: BoundaryData, scale: Scale, positions: readonly number[]): Mark[] {
  const { view, palette } = data;
  const styles = getPathStyles(palette);
  const buildPath = (lines: number[][], style: PathStyle): PathMark => ({
    type: "path",
    lines: scale.toPixelLines(lines),
    ...style,
  });
  const isGraph = data.featureCount === 1;
  const zeroStyle = isGraph ? styles.threshold : view.shading === "classes" ? styles.classBorder : styles.boundary;
  const buildTerm = ({ isPositive, strength, lines }: (typeof view.terms)[number]): PathMark[] => {
    const color = isPositive ? palette.positive : palette.negative;
    const outline = { stroke: color, strokeWidth: (0.8 + strength) * palette.unit, opacity: 0.35 + 0.5 * strength };
    const isClosed = (line: number[]) => line[0] === line.at(-2) && line[1] === line.at(-1);
    return [
      buildPath(lines.filter(isClosed), { fill: color, opacity: 0.03 + 0.12 * strength }),
      buildPath(lines, outline),
    ];
  };
  const marks: PathMark[] = [
    buildPath(view.undefinedRegion, styles.undefinedRegion),
    buildPath(view.uncertainRegion, styles.uncertainty),
    buildPath(view.tube, styles.tube),
    buildPath(isGraph ? [[view.bounds.left, 0, view.bounds.right, 0]] : [], styles.zeroAxis),
    ...view.terms.flatMap(buildTerm),
    buildPath(view.pinned?.lines ?? [], styles.pinned),
    buildPath(view.previous, styles.previous),
    buildPath(view.samples, styles.sample),
    buildPath(
      view.levels.flatMap(({ lines }) => lines),
      styles.level,
    ),
    { type: "path", lines: getResidualLines(data, scale, positions), ...styles.residual },
    buildPath(view.margins, styles.margin),
    buildPath(view.zero, zeroStyle),
    buildPath(view.curve, styles.boundary),
    ...view.classCurves.map((lines, index) =>
      buildPath(lines, { ...styles.boundary, stroke: palette.classColors[index] }),
    ),
    buildPath(data.liftLine, styles.liftLine),
  ];
  return marks.filter(({ lines }) => lines.length > 0);
}

function getResidualLines(data: BoundaryData, scale: Scale, positions: readonly number[]): number[][] {
  const { predictions } = data.summary;
  if (
    !data.isRegression ||
    data.featureCount > 1 ||
    data.scene.samples === "prior" ||
    predictions.length > MAX_RESIDUAL_COUNT
  )
    return [];
  return Array.from(predictions, (value, i) => [
    positions[2 * i],
    positions[2 * i + 1],
    positions[2 * i],
    scale.toPixelY(value),
  ]);
}

/** A line from each voting point to `end`, in the colour of its side and wider for a stronger vote. */
export function buildVoteMarks(
  votes: readonly ReadingVote[],
  positions: readonly number[],
  end: readonly number[],
  palette: Palette,
): PathMark[] {
  const drawable = votes.filter(({ point, strength }) => strength && 2 * point < positions.length && end.length === 2);
  return drawable.reverse().map(({ point, strength }) => ({
    type: "path",
    lines: [[positions[2 * point], positions[2 * point + 1], ...end]],
    stroke: strength > 0 ? palette.positive : palette.negative,
    strokeWidth: (0.75 + 3.25 * Math.abs(strength)) * palette.unit,
    opacity: 0.3 + 0.5 * Math.abs(strength),
  }));
}

/** The votes at the point that the perceptron is visiting. */
export function buildVisitMarks({ point, votes }: Visit, positions: readonly number[], palette: Palette): PathMark[] {
  const maxMagnitude = Math.max(...votes.map(({ product }) => Math.abs(product)));
  const normalized = votes.map(({ point, product }) => ({ point, strength: product / maxMagnitude }));
  return buildVoteMarks(normalized, positions, positions.slice(2 * point, 2 * point + 2), palette);
}

/** The shading of a vector picture. */
export function buildBandMarks(bands: readonly Band[], scale: Scale, palette: Palette): PathMark[] {
  return bands.map(({ classIndex, opacity, outlines }) => ({
    type: "path",
    lines: scale.toPixelLines(outlines),
    fill: classIndex === undefined ? palette.neutral : palette.classColors[classIndex],
    opacity: Number(opacity.toFixed(3)),
    layer: "shading",
  }));
}
