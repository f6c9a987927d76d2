// The points tool: what a click on the plot does, typed points, and empty data sets to start from.

import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../build/catalog.js";
import { type Option, renderButton, renderField, renderNumberInput, renderSegments } from "../controls/inputs.js";
import { changeZoom } from "../interactions/zoom.js";
import type { Figure, Tool } from "../state/figure.js";
import type { SceneChanges } from "../state/scene.js";
import type { Panel, PanelContent } from "./panel.js";
import { listClasses, listFeatureNames, PointsTable, renderClassSymbol } from "./points-table.js";

const ZOOM_FACTOR = 1.25;

const TOOL_HINTS: Record<Tool, string> = {
  move: "Drag a point to move it, or the background to pan.",
  add: "Click on the plot to add a point, or drag to paint many.",
  relabel: "Click a point to give it the next class.",
  erase: "Click a point to delete it, or drag across many.",
};

export class PointsPanel implements Panel {
  private readonly table: PointsTable;
  /** The class that Enter gives a typed point: the one that was used last. */
  private typedLabel = 1;

  constructor(private readonly figure: Figure) {
    this.table = new PointsTable(figure);
  }

  getRequests(): [] {
    return [];
  }

  render(): PanelContent {
    const { figure } = this;
    if (!figure.isKeyEditable("points")) return { body: this.table.render() };
    const isPlanar = figure.dataShape.featureCount <= 2;
    const hasPlot = figure.visiblePanels.includes("boundary");
    return {
      body: html`${hasPlot ? this.renderTools(isPlanar) : nothing}${this.renderEmptyButtons()}
        ${isPlanar ? this.renderNewPoint() : html`<p class="aside">Adding and moving points needs at most two features.</p>`}
        ${this.table.render()}`,
    };
  }

  private renderTools(isPlanar: boolean): TemplateResult {
    const { figure } = this;
    const { tool, dataShape } = figure;
    const isRegression = dataShape.classCount === 0;
    const tools = (Object.keys(TOOL_HINTS) as Tool[])
      .filter((name) => (name !== "add" || isPlanar) && (name !== "relabel" || !isRegression))
      .map((name): Option<Tool> => [name, name]);
    const chooseTool = (name: Tool) =>
      figure.setTool(name, isRegression ? figure.paintLabel : this.toValidLabel(figure.paintLabel));
    const zoomButtons = html`<span class="zoom-buttons">
      ${renderButton("+", () => changeZoom(figure, 1 / ZOOM_FACTOR), { name: "Zoom in", variant: "quiet" })}
      ${renderButton("−", () => changeZoom(figure, ZOOM_FACTOR), { name: "Zoom out", variant: "quiet" })}
      ${renderButton("Fit", () => figure.change({ zoom: undefined }), { isEnabled: figure.scene.zoom !== undefined, variant: "quiet" })}
    </span>`;
    const hint = tool === "move" && !isPlanar ? "Drag the background to pan." : TOOL_HINTS[tool];
    return html`<div class="stack">
      ${renderSegments("Tool", tools, tool, chooseTool)}
      ${isPlanar ? (isRegression ? this.renderPaintTarget() : this.renderPaintClasses()) : nothing}
      <div class="tool-hint"><p class="aside">${hint}</p>${figure.isKeyEditable("zoom") ? zoomButtons : nothing}</div>
    </div>`;
  }

  /** `label` if it is a class of the scene, and otherwise the second class. */
  private toValidLabel(label: number): number {
    const classes = listClasses(this.figure);
    return classes.find(([other]) => Math.max(other, 0) === Math.max(label, 0))?.[0] ?? 1;
  }

  private renderPaintClasses(): TemplateResult {
    const { figure } = this;
    const { classCount } = figure.dataShape;
    const renderChip = (label: number, content: unknown, name: string) =>
      html`<button aria-label=${name} aria-pressed=${figure.tool === "add" && Math.max(figure.paintLabel, 0) === Math.max(label, 0)}
        @click=${() => figure.setTool("add", label)}>${renderClassSymbol(figure, label)}<span>${content}</span></button>`;
    return html`<div class="row chips" role="group" aria-label="Class to add">
      ${listClasses(figure).map(([label, name]) => renderChip(label, name, `add ${name}`))}
      ${classCount < LIMITS.classes ? renderChip(classCount, "new class", "add a new class") : nothing}
    </div>`;
  }

  /** In 1-D, the height of the click is the target. */
  private renderPaintTarget(): TemplateResult | typeof nothing {
    const { figure } = this;
    if (figure.dataShape.featureCount === 1 || figure.tool !== "add") return nothing;
    const setTarget = (text: string) => text && figure.setTool("add", Number(text));
    return renderField("with the target", renderNumberInput("Target of added points", figure.paintLabel, setTarget));
  }

  private renderEmptyButtons(): TemplateResult {
    const renderStart = (label: string, changes: SceneChanges) =>
      renderButton(label, () => {
        if (this.figure.change({ points: [], ...changes })) this.figure.setTool("add", 1);
      });
    return html`<div class="stack" role="group" aria-label="Start empty"><b>Start empty</b><div class="row">
      ${renderStart("in 2-D", { labels: [] })}${renderStart("in 1-D", { labels: [], axes: ["x"] })}
      ${renderStart("for regression", { targets: [], axes: ["x"] })}
    </div></div>`;
  }

  /** Not a form, because a sandboxed frame may not submit one. */
  private renderNewPoint(): TemplateResult {
    const { figure } = this;
    const { featureCount, classCount } = figure.dataShape;
    const defaultLabel = this.toValidLabel(this.typedLabel);
    const addPoint = (event: Event, label = defaultLabel) => {
      const inputs = [...((event.target as Element).closest(".new-point")?.querySelectorAll("input") ?? [])];
      if (!inputs.every((input) => input.reportValidity())) return;
      const values = inputs.map((input) => input.valueAsNumber);
      const row = [values[0], featureCount === 1 ? 0 : values[1], classCount === 0 ? values[featureCount] : label];
      if (!figure.editScene((handle) => handle.edit("add", row))) return;
      this.typedLabel = label;
      this.table.showLastPage();
      inputs[0].select();
    };
    const renderInput = (name: string) =>
      html`<input type="number" step="any" required enterkeyhint="done" aria-label="${name} of a new point" placeholder=${name}
        @keydown=${(event: KeyboardEvent) => event.key === "Enter" && addPoint(event)}>`;
    const renderAddButton = ([label, name]: Option<number>) =>
      html`<button class=${label === defaultLabel ? "default" : ""} title=${label === defaultLabel ? "Enter" : nothing}
        @click=${(event: Event) => addPoint(event, label)}><span>Add as ${name}</span></button>`;
    const names = [...listFeatureNames(figure), ...(classCount === 0 ? ["target"] : [])];
    return html`<div class="stack new-point" role="group" aria-label="New point"><b>New point</b><div class="row">
      ${names.map(renderInput)}
      ${classCount === 0 ? html`<button class="default" @click=${addPoint}>Add</button>` : listClasses(figure).map(renderAddButton)}
    </div></div>`;
  }
}
