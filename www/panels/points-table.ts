// The editable table of points, in the perceptron's visiting order.

import { html, nothing, type TemplateResult } from "lit";
import type { EditAction } from "../../build/wasm.js";
import { renderIcon } from "../controls/icons.js";
import { type Option, renderButton, renderNumberInput, renderSelect, renderTable } from "../controls/inputs.js";
import { renderSwatch } from "../layout/rich-text.js";
import { getClassLegend } from "../marks/legend.js";
import { getClassIndex } from "../marks/points.js";
import type { Figure } from "../state/figure.js";
import { formatInteger, getAxisName, getClassNames } from "../text/format.js";

const PAGE_SIZE = 8;
const MAX_SHOWN_FEATURES = 8;

/** Each class's label and name. */
export function listClasses({ scene, dataShape: { classCount } }: Figure): Option<number>[] {
  return getClassNames(scene, classCount).map((name, index) => [classCount === 2 ? 2 * index - 1 : index, name]);
}

export function listFeatureNames({ scene, dataShape: { featureCount } }: Figure): string[] {
  const length = Math.min(featureCount, MAX_SHOWN_FEATURES);
  return Array.from({ length }, (_, feature) => getAxisName(scene, feature, featureCount));
}

export function renderClassSymbol({ palette }: Figure, label: number): unknown {
  const classIndex = getClassIndex(label);
  return renderSwatch(getClassLegend(Array(classIndex + 1).fill(""), palette)[classIndex]);
}

export class PointsTable {
  private pageIndex = 0;

  constructor(private readonly figure: Figure) {}

  showLastPage(): void {
    this.pageIndex = Number.POSITIVE_INFINITY;
  }

  render(): TemplateResult | typeof nothing {
    const { figure } = this;
    const { scene, dataShape } = figure;
    // The scene's own points are newer than the model's, and exist even if training failed.
    const { points = [], labels, targets } = scene.points ? scene : (figure.results.model ?? {});
    const isRegression = dataShape.classCount === 0;
    const outcomes = (isRegression ? targets : labels) ?? [];
    if (points.length === 0 || outcomes.length !== points.length) return nothing;
    const pageCount = Math.ceil(points.length / PAGE_SIZE);
    this.pageIndex = Math.min(this.pageIndex, pageCount - 1);
    const start = this.pageIndex * PAGE_SIZE;
    const length = Math.min(PAGE_SIZE, points.length - start);
    const indices = Array.from({ length }, (_, offset) => scene.order?.[start + offset] ?? start + offset);
    const names = listFeatureNames(figure);
    const isEditable = figure.isKeyEditable("points");
    const hasOrder = isEditable && (scene.learner === "perceptron" || scene.learner === "averaged");
    const rows = indices.map((index, offset) => [
      index + 1,
      ...this.renderCells(index, points[index] ?? [], outcomes[index], names),
      ...(isEditable ? [this.renderActions(index, hasOrder ? start + offset : undefined, points.length)] : []),
    ]);
    const actionsHeader = isEditable ? [html`<span class="visually-hidden">actions</span>`] : [];
    const header = ["#", ...names, isRegression ? "target" : "label", ...actionsHeader];
    const highlightRow = (event: Event) =>
      figure.setHoveredIndices([indices[((event.target as Element).closest("tr")?.rowIndex ?? 0) - 1]]);
    const notes = [
      hasOrder && !scene.shuffle ? "The perceptron visits the points in this order." : "",
      dataShape.featureCount > names.length
        ? `These are the first ${names.length} of ${formatInteger(dataShape.featureCount)} features.`
        : "",
    ].filter(Boolean);
    return html`<fieldset class="points-table" ?disabled=${!isEditable} aria-label="Points"
        @pointerover=${highlightRow} @pointerleave=${() => figure.setHoveredIndices([])}>
        ${renderTable("Points", header, rows, indices.indexOf(figure.hoveredIndices[0]))}
      </fieldset>
      ${pageCount > 1 ? this.renderPager(pageCount, `${start + 1} to ${start + length} of ${formatInteger(points.length)}`) : nothing}
      ${notes.length > 0 ? html`<p class="aside">${notes.join(" ")}</p>` : nothing}`;
  }

  private renderCells(index: number, point: number[], outcome: number, featureNames: string[]): TemplateResult[] {
    const { figure } = this;
    const pointName = `point ${index + 1}`;
    // An emptied input returns to its value.
    const renderFeature = (name: string, feature: number) =>
      renderNumberInput(`${name} of ${pointName}`, point[feature], (text) => {
        if (text)
          this.editPoints("move", [index, ...point.map((value, other) => (other === feature ? Number(text) : value))]);
      });
    const setOutcome = (value: number) => this.editPoints("relabel", [index, value]);
    const outcomeCell =
      figure.dataShape.classCount === 0
        ? renderNumberInput(`target of ${pointName}`, outcome, (text) => text && setOutcome(Number(text)))
        : html`<span class="class-cell">${renderClassSymbol(figure, outcome)}${renderSelect(`label of ${pointName}`, listClasses(figure), outcome, setOutcome)}</span>`;
    return [...featureNames.map(renderFeature), outcomeCell];
  }

  /** `position` is the point's index in the visiting order, if the learner has one. */
  private renderActions(index: number, position: number | undefined, pointCount: number): TemplateResult {
    const renderMove = (icon: "up" | "down", target: number, direction: string) =>
      renderButton(renderIcon(icon), () => this.editPoints("visit", [index, target]), {
        isEnabled: target >= 0 && target < pointCount,
        name: `Visit point ${index + 1} ${direction}`,
      });
    const orderButtons =
      position === undefined
        ? nothing
        : [renderMove("up", position - 1, "earlier"), renderMove("down", position + 1, "later")];
    const deleteButton = renderButton(renderIcon("close"), () => this.editPoints("remove", [index]), {
      name: `Delete point ${index + 1}`,
    });
    return html`<span class="actions">${orderButtons}${deleteButton}</span>`;
  }

  private renderPager(pageCount: number, description: string): TemplateResult {
    const renderStep = (label: string, name: string, pageIndex: number) => {
      const showPage = () => {
        this.pageIndex = pageIndex;
        this.figure.requestUpdate();
      };
      return renderButton(label, showPage, { name, isEnabled: pageIndex >= 0 && pageIndex < pageCount });
    };
    return html`<div class="row">
      ${renderStep("‹", "Earlier rows", this.pageIndex - 1)}${renderStep("›", "Later rows", this.pageIndex + 1)}
      <span class="aside">${description}</span>
    </div>`;
  }

  private editPoints(action: EditAction, numbers: number[]): boolean {
    return this.figure.editScene((handle) => handle.edit(action, numbers));
  }
}
