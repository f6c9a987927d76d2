// What the model says at the pointer: its value, the hovered point's row, and the points that vote there.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Model, Reading } from "../../../build/wasm.js";
import type { BoundaryData } from "../../charts/boundary/data.js";
import type { Figure } from "../../state/figure.js";
import {
  formatInteger,
  formatNumber,
  formatSigned,
  formatTuple,
  getAxisName,
  getClassName,
} from "../../text/format.js";

const MAX_LISTED_FEATURE_COUNT = 8;
/** Fewer features than this are seldom the pixels of an image. */
const MIN_IMAGE_SIDE = 5;

/** A data point, or a position in the plot's units. */
export type ReadoutTarget = { pointIndex: number } | { coordinates: number[] };

export class Readout {
  /** The latest answer. `reading` is missing where f is not finite. */
  result?: { target: ReadoutTarget; reading?: Reading };
  private requested: { key?: string; model?: Model; view?: object } = {};
  private isRequestPending = false;

  constructor(private readonly figure: Figure) {}

  /** Keeps `result` true of `target` and of the model, with at most one request in flight. */
  update(target?: ReadoutTarget): void {
    const { figure, requested } = this;
    const [key, model, view] = [JSON.stringify(target), figure.results.model, figure.views.boundary];
    if (this.isRequestPending || (key === requested.key && model === requested.model && view === requested.view))
      return;
    this.requested = { key, model, view };
    if (!target || !model) {
      if (this.result) figure.requestUpdate();
      this.result = undefined;
      return;
    }
    this.isRequestPending = true;
    const request =
      "pointIndex" in target
        ? figure.results.callEngine("readPoint", target.pointIndex)
        : figure.results.callEngine("read", target.coordinates[0], target.coordinates[1] ?? 0);
    void request
      .catch(() => undefined)
      .then((reading) => {
        Object.assign(this, { result: { target, reading }, isRequestPending: false });
        figure.requestUpdate();
      });
  }

  render(data: BoundaryData | undefined, isAnnounced: boolean, isAtTop: boolean): TemplateResult {
    const content = data && this.result && renderResult(data, this.result.target, this.result.reading);
    return html`<output class="reading ${content ? "shown" : ""} ${isAtTop ? "top" : ""}" aria-live=${isAnnounced ? "polite" : "off"}>${content}</output>`;
  }
}

function renderResult(data: BoundaryData, target: ReadoutTarget, reading?: Reading): TemplateResult | undefined {
  if ("coordinates" in target) return html`<span>${describeReading(data, target.coordinates, reading)}</span>`;
  const row = data.model.points[target.pointIndex];
  if (!row) return undefined;
  return html`${row.length > 2 ? renderRow(data, row) : nothing}<span>
    ${describePoint(data, target.pointIndex)}<br>${describeReading(data, row, reading)}</span>`;
}

function describePoint({ scene, model, summary, view }: BoundaryData, index: number): string {
  const target = model.targets?.[index];
  const weight = model.alpha[index] ?? 0;
  const parts = [
    `point ${formatInteger(index + 1)}`,
    target === undefined
      ? `label ${getClassName(scene, model.labels?.[index] ?? 0, summary.classCount)}`
      : `y = ${formatNumber(target)}`,
  ];
  // Textbooks write a perceptron's or an SVM's weight as αy, with α ≥ 0. The other learners' α has a sign.
  const hasSignedAlpha = ["ridge", "gp", "svr"].includes(scene.learner);
  if (summary.holdoutIndices.includes(index)) parts.push("held out");
  else if (view.shading !== "classes") parts.push(`α = ${formatNumber(hasSignedAlpha ? weight : Math.abs(weight))}`);
  if (summary.mistakeIndices.includes(index)) parts.push("misclassified");
  return parts.join(" · ");
}

function describeReading(
  { scene, summary, featureCount }: BoundaryData,
  point: ArrayLike<number>,
  reading?: Reading,
): string {
  if (!reading) return "f is not finite here";
  const { f, sign, deviation, predictedClass } = reading;
  if (predictedClass !== undefined) return `predicted: ${getClassName(scene, predictedClass, summary.classCount)}`;
  const name = featureCount > 2 ? "f" : `f${formatTuple(point, 6)}`;
  if (f === 0 && sign !== 0) return `${name} ${sign > 0 ? ">" : "<"} 0, too small for 64-bit numbers`;
  return `${name} = ${formatSigned(f)}${deviation === undefined ? "" : ` ± ${formatNumber(deviation, 2)}`}`;
}

/** An image where the features form a square, and else the first few values. */
function renderRow({ scene }: BoundaryData, row: ArrayLike<number>): TemplateResult {
  const values = Array.from(row);
  const side = Math.sqrt(values.length);
  if (Number.isInteger(side) && side >= MIN_IMAGE_SIDE) {
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const renderPixel = (value: number, i: number) =>
      svg`<rect x=${i % side} y=${Math.floor(i / side)} width="1" height="1" opacity=${(value - min) / (max - min || 1)} />`;
    return html`<svg class="row-image" viewBox="0 0 ${side} ${side}" role="img" aria-label="The point's ${values.length} features as an image">${values.map(renderPixel)}</svg>`;
  }
  const listed = values
    .slice(0, MAX_LISTED_FEATURE_COUNT)
    .map((value, i) => `${getAxisName(scene, i, values.length)}\u00a0=\u00a0${formatNumber(value, 4)}`);
  const remainder = values.length > listed.length ? `, and ${values.length - listed.length} more` : "";
  return html`<span class="row-values">${listed.join(", ")}${remainder}</span>`;
}
