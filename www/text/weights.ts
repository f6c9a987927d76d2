// The model's numbers as equations and a table, for the page and for copying as Markdown or LaTeX.

import type { WeightedPoint, WeightsView } from "../../build/wasm.js";
import { formatMonomial, formatNumber, formatSigned, formatSum, formatTuple } from "./format.js";

/** How many significant digits and how many entries of a list to write. */
export interface Detail {
  digits: number;
  maxEntries: number;
}

const COPY_DETAIL: Detail = { digits: 5, maxEntries: Number.POSITIVE_INFINITY };
const LATEX_SYMBOLS: Record<string, string> = {
  "−": "-",
  "×": "\\times ",
  "‖w‖": "\\lVert w \\rVert",
  α: "\\alpha",
  φ: "\\varphi",
  ξ: "\\xi",
  ε: "\\varepsilon",
  Σ: "\\sum",
  ᵢ: "_i",
};

/** Each equation's two sides, and any remark on it. */
export function listEquations(
  view: WeightsView,
  { digits, maxEntries }: Detail,
): [equation: string, remark?: string][] {
  const { expansion, linear, weightNorm, marginWidth, objective, isRegression, featureCount } = view;
  const format = (value: number) => formatNumber(value, digits);
  const formatVector = (values: number[]) =>
    formatTuple(values.slice(0, maxEntries), digits).replace(/\)$/, values.length > maxEntries ? ", …)" : ")");
  const scaledRemark = view.isStandardized ? "x standardized" : undefined;
  const equations: [string, string?][] = [];
  if (linear) {
    equations.push(
      [`f(x) = w · ${view.isFeatureMap ? "φ(x)" : "x"} + b`, scaledRemark],
      [`w = ${formatVector(linear.weights)}`],
      [`b = ${format(linear.bias)}`],
    );
  } else {
    equations.push([`f(x) = Σᵢ αᵢ ${view.hasUnsignedAlpha ? "yᵢ " : ""}K(xᵢ, x) + b`], [`b = ${format(view.bias)}`]);
  }
  if (view.unscaledLinear) {
    const { weights, bias } = view.unscaledLinear;
    equations.push([`w = ${formatVector(weights)},  b = ${format(bias)}`, "in the original units"]);
  }
  if (expansion) {
    const terms = expansion
      .slice(0, maxEntries)
      .map(({ coefficient, powers }): [number, string] => [coefficient, formatMonomial(powers, featureCount)]);
    equations.push([`f(x) = ${formatSum(terms, digits)}${expansion.length > maxEntries ? " + …" : ""}`, scaledRemark]);
  }
  if (weightNorm !== undefined) equations.push([`‖w‖ = ${format(weightNorm)}`]);
  if (marginWidth !== undefined)
    equations.push(
      isRegression
        ? [`2ε = ${format(marginWidth)}`, "the tube's width"]
        : [`2 / ‖w‖ = ${format(marginWidth)}`, "the margin's width"],
    );
  if (objective !== undefined) equations.push([`‖w‖² / 2 + C Σᵢ ξᵢ = ${format(objective)}`, "the objective"]);
  return equations;
}

export function listSupportVectors({ points }: WeightsView): WeightedPoint[] {
  return points.filter(({ alpha }) => alpha !== 0);
}

export function getTableHeader({ objective }: WeightsView): string[] {
  return ["point", "y", "α", ...(objective === undefined ? ["f(x)"] : ["slack ξ", "position"])];
}

/** The page numbers points from 1. */
export function getTableRow(view: WeightsView, point: WeightedPoint, digits: number): string[] {
  const { index, y, alpha, score, slack, isAtBound } = point;
  const label = view.isRegression ? formatNumber(y, digits) : formatSigned(y);
  const positionLabel = isAtBound ? "at C" : view.isRegression ? "on the tube" : "on the margin";
  const tail = slack === undefined ? [formatNumber(score, digits)] : [formatNumber(slack, digits), positionLabel];
  return [String(index + 1), label, formatNumber(alpha, digits), ...tail];
}

function listCopiedRows(view: WeightsView): string[][] {
  return listSupportVectors(view).map((point) => getTableRow(view, point, COPY_DETAIL.digits));
}

function listCopiedNotes({ status }: WeightsView): string[] {
  return status === "unconverged" ? ["The solver did not converge."] : [];
}

export function toMarkdown(view: WeightsView): string {
  const equations = listEquations(view, COPY_DETAIL).map(
    ([equation, remark]) => `- ${equation}${remark ? ` (${remark})` : ""}`,
  );
  const header = getTableHeader(view);
  const rows = [header, header.map(() => "---:"), ...listCopiedRows(view)].map((cells) => `| ${cells.join(" | ")} |`);
  return `${[...listCopiedNotes(view), equations.join("\n"), rows.join("\n")].join("\n\n")}\n`;
}

/** Converts the Unicode mathematics that this module writes. */
function toLatexMath(text: string): string {
  const formatScript = (operator: string) => (script: string) => `${operator}{${script.normalize("NFKC")}}`;
  return text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, formatScript("^"))
    .replace(/[₀-₉]+/g, formatScript("_"))
    .replaceAll("·", "\\cdot")
    .replace(/‖w‖|[−×αφξεΣᵢ]/g, (symbol) => LATEX_SYMBOLS[symbol]);
}

/** It needs the amsmath package. */
export function toLatex(view: WeightsView): string {
  const equations = listEquations(view, COPY_DETAIL).map(
    ([equation, remark]) => `  ${toLatexMath(equation).replace(" = ", " &= ")}${remark ? ` && \\text{${remark}}` : ""}`,
  );
  const formatCell = (cell: string) =>
    /^[a-z]{2}/.test(cell) ? cell.replace("ξ", () => "$\\xi$") : `$${toLatexMath(cell)}$`;
  const header = getTableHeader(view);
  const [headerRow, ...rows] = [header, ...listCopiedRows(view)].map(
    (cells) => `  ${cells.map(formatCell).join(" & ")} \\\\`,
  );
  const table = [`\\begin{tabular}{${"r".repeat(header.length)}}`, `${headerRow} \\hline`, ...rows, "\\end{tabular}"];
  return [...listCopiedNotes(view), "\\begin{align*}", equations.join(" \\\\\n"), "\\end{align*}", ...table, ""].join(
    "\n",
  );
}
