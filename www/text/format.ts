// Numbers and names as the reader sees them.

import type { Scene } from "../../build/wasm.js";

function formatSuperscript(integer: number): string {
  return [...String(integer)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
}

export function formatSubscript(integer: number): string {
  return [...String(integer)].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)] ?? "₋").join("");
}

/** To `digits` significant digits, with a true minus sign. */
export function formatNumber(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "undefined" : value > 0 ? "∞" : "−∞";
  const magnitude = Math.abs(value);
  if (Number.isInteger(value) && magnitude < 1e6) return String(value).replace("-", "−");
  if (magnitude >= 1e-3 && magnitude < 1e6) return String(Number(value.toPrecision(digits))).replace("-", "−");
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  return `${formatNumber(Number(mantissa), digits)}×10${formatSuperscript(Number(exponent))}`.replace(/^(−?)1×/, "$1");
}

export function formatSigned(value: number, digits?: number): string {
  return (value > 0 ? "+" : "") + formatNumber(value, digits);
}

/** Never rounded up to 100%, which always means every point. */
export function formatPercent(fraction: number | null | undefined): string {
  if (typeof fraction !== "number") return "–";
  return `${Math.min(Math.round(fraction * 1000), fraction < 1 ? 999 : 1000) / 10}%`;
}

/** With commas between the thousands. */
export const formatInteger: (value: number | bigint) => string = new Intl.NumberFormat("en").format;

export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatInteger(count)} ${count === 1 ? noun : plural}`;
}

export function formatTuple(values: ArrayLike<number>, digits = 4): string {
  return `(${Array.from(values, (value) => formatNumber(value, digits)).join(", ")})`;
}

/** `label` is ±1 for two classes, and else a class index. */
export function getClassName(scene: Pick<Scene, "classes">, label: number, classCount = 2): string {
  const defaultName = classCount > 2 ? `class ${label}` : formatSigned(label > 0 ? 1 : -1);
  return scene.classes?.[Math.max(label, 0)] ?? defaultName;
}

/** By class index. */
export function getClassNames(scene: Pick<Scene, "classes">, classCount = 2): string[] {
  return Array.from({ length: classCount }, (_, index) => getClassName(scene, index, classCount));
}

export function getAxisName(scene: Pick<Scene, "axes">, featureIndex: number, featureCount: number): string {
  return scene.axes?.[featureIndex] ?? (featureCount === 1 ? "x" : `x${formatSubscript(featureIndex + 1)}`);
}

/** Such as x₁²x₂; empty where every power is 0. */
export function formatMonomial(powers: number[], featureCount: number): string {
  const formatFactor = (power: number, featureIndex: number) =>
    power ? getAxisName({}, featureIndex, featureCount) + (power > 1 ? formatSuperscript(power) : "") : "";
  return powers.map(formatFactor).join("");
}

/** Such as 2x² − 1. Each term is a coefficient and the name that it multiplies. */
export function formatSum(terms: [number, string][], digits = 4): string {
  const formatTerm = ([coefficient, name]: [number, string], index: number) => {
    const sign = index ? (coefficient < 0 ? " − " : " + ") : coefficient < 0 ? "−" : "";
    const magnitude = formatNumber(Math.abs(coefficient), digits);
    return sign + (magnitude === "1" && name ? "" : magnitude) + (name && magnitude.includes("×") ? " " : "") + name;
  };
  return terms.map(formatTerm).join("") || "0";
}
