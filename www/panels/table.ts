// The table tool: opens files, shows what was inferred from them, and lets the reader change that.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { LIMITS } from "../../build/catalog.js";
import type { FileReport, ImportReport } from "../../build/wasm.js";
import { renderError } from "../controls/errors.js";
import { getInput, renderDisclosure, renderLinkButton, renderTable } from "../controls/inputs.js";
import { renderControl } from "../controls/scene-controls.js";
import { formatFileNames, type TableImport, TableImporter } from "../import/importer.js";
import type { ImportSource } from "../import/input.js";
import type { Figure } from "../state/figure.js";
import { formatCount, formatInteger } from "../text/format.js";
import type { Panel, PanelContent } from "./panel.js";
import { renderChoices } from "./table-choices.js";

const MAX_PREVIEW_COLUMNS = 40;
const MAX_SUMMARY_LINES = 6;
/** The keys of the errors that a choice of columns or classes can cause. */
const CHOICE_ERROR_KEYS = ["x", "label", "target", "classes", "positive", "negative"];

export class TablePanel implements Panel {
  private readonly importer: TableImporter;
  /** The files of an unresolved import that the reader has asked to see in place of the loaded one. */
  private selectedFiles?: TableImport["training"];

  constructor(private readonly figure: Figure) {
    this.importer = new TableImporter(figure, () => {
      const isShown = figure.visiblePanels.includes("table") && figure.scene.panels.includes("table");
      if (!isShown && figure.isKeyEditable("drawer")) figure.change({ drawer: undefined, section: "table" }, "");
    });
  }

  getRequests(): [] {
    return [];
  }

  open(source: ImportSource): Promise<void> {
    return this.importer.openSource(source);
  }

  render(): PanelContent {
    const { figure, importer } = this;
    if (!figure.isKeyEditable("points")) return { body: html`<p>This figure's data is fixed.</p>` };
    const loaded = figure.isLoaded ? importer.loadedImport : undefined;
    const unresolved = importer.unresolvedImport;
    const current = !loaded || unresolved?.training === this.selectedFiles ? (unresolved ?? loaded) : loaded;
    const selectUnresolved = (files: TableImport["training"]) =>
      html`<p class="file-name">${renderLinkButton(`Choose the columns of ${formatFileNames(files)}`, () => {
        this.selectedFiles = files;
        figure.requestUpdate();
      })}</p>`;
    return {
      body: html`<div class="row source-row">
          ${renderFilePicker("Open a file…", (files) => this.open(files))}
          <textarea rows="1" aria-label="Paste cells here" placeholder="or paste cells here"
            @input=${clearInput} @paste=${(event: ClipboardEvent) => this.handlePaste(event)}></textarea>
          <progress aria-label="Reading the table" ?hidden=${!importer.isBusy}></progress>
        </div>
        ${unresolved && unresolved !== current ? selectUnresolved(unresolved.training) : nothing}
        ${current ? this.renderImport(current) : this.renderIntroduction()}`,
    };
  }

  private handlePaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain");
    if (!text) return;
    event.preventDefault();
    event.stopPropagation();
    this.open(text);
  }

  private renderIntroduction(): TemplateResult {
    const { figure } = this;
    const { source } = figure.scene;
    const loadedData = html`<p class="file-name">The points are from <b>${source}</b>. Open the file again to choose other columns.</p>
      ${renderSettings(figure)}`;
    return html`${source ? loadedData : nothing}
      <p>Drop a CSV, text, ARFF or LIBSVM file on the figure, or paste cells from a spreadsheet. Separate X and y files,
        or a training and a test file, can be opened together.</p>
      <p class="aside">Up to ${formatInteger(LIMITS.points)} rows, ${formatInteger(LIMITS.features)} features,
        ${LIMITS.classes} classes and ${LIMITS.tableBytes / 1e6} MB. Your data stays on your machine.</p>`;
  }

  private renderImport(current: TableImport): TemplateResult {
    const { figure, importer } = this;
    const { report, training, preview } = current;
    // A wide table has thousands of options, so these parts are rendered only when an operation ends.
    const dependencies = [current, importer.revision];
    const renderPreview = () =>
      renderTable(
        "The first rows",
        preview.columns.slice(0, MAX_PREVIEW_COLUMNS),
        preview.rows.map((row) => row.slice(0, MAX_PREVIEW_COLUMNS)),
      );
    const summary = report
      ? html`<b>${formatCount(report.training.pointCount, "point")}</b> from ${formatFileNames(training)}`
      : html`Choose the columns of <b>${formatFileNames(training)}</b>`;
    const holdoutPicker = renderFilePicker("Add a held-out file…", (files) => importer.openHoldout(current, files));
    return html`<div><p class="file-name">${summary}</p>${guard(dependencies, () => report && renderWarnings(report))}</div>
      ${guard(dependencies, () => renderChoices(current, (changes) => importer.changeChoices(current, changes)))}
      ${CHOICE_ERROR_KEYS.map((key) => renderError(figure, key))}
      ${report ? html`${renderSettings(figure, report)}${current.holdout ? nothing : html`<div>${holdoutPicker}</div>`}` : nothing}
      <div class="preview">${guard(dependencies, renderPreview)}</div>`;
  }
}

function clearInput(event: Event): void {
  getInput(event).value = "";
}

function renderFilePicker(label: string, onPick: (files: File[]) => void): TemplateResult {
  const onChange = (event: Event) => {
    const files = [...(getInput(event).files ?? [])];
    // So that the same file can be picked again after it is corrected.
    clearInput(event);
    if (files.length > 0) onPick(files);
  };
  return html`<label class="button">${label}<input type="file" multiple class="visually-hidden" @change=${onChange}></label>`;
}

function renderSettings(figure: Figure, report?: ImportReport): TemplateResult {
  const renderSetting = (key: "standardize" | "shuffle", reason: string) =>
    html`<div class="setting">${renderControl(figure, key)}${
      report?.preprocessing[key] && figure.isKeyEditable(key) ? html`<span class="aside">${reason}</span>` : nothing
    }</div>`;
  const isOrderRelevant = ["perceptron", "averaged"].includes(figure.scene.learner);
  return html`<div class="stack settings">
    ${renderSetting("standardize", "advised for these units")}
    ${isOrderRelevant ? renderSetting("shuffle", "advised for sorted rows") : nothing}
    ${renderControl(figure, "holdout")}
  </div>`;
}

function renderWarnings({ training, holdout, rareClasses, choices, classNames }: ImportReport): TemplateResult {
  const isLeftOut = (name: string) =>
    choices.task === "binary" && choices.negative !== undefined && ![choices.positive, choices.negative].includes(name);
  const renderRareClass = ({ name, line }: ImportReport["rareClasses"][number]) =>
    html`<p class="file-name">The class “${name}” has only one row, on line ${line}${isLeftOut(name) ? ", which is left out" : ""}. Is it a typo?</p>`;
  return html`${renderSkippedRows(training, "row")}${holdout && renderSkippedRows(holdout, "held-out row")}
    ${rareClasses.slice(0, 3).map(renderRareClass)}
    ${classNames.length > LIMITS.classes ? html`<p>The label has ${classNames.length} classes. At most ${LIMITS.classes} can be shown, so choose one.</p>` : nothing}`;
}

function renderSkippedRows({ skipped, skippedCount }: FileReport, noun: string): TemplateResult | typeof nothing {
  if (skippedCount === 0) return nothing;
  const lines = skipped.slice(0, MAX_SUMMARY_LINES).map(({ line }) => line);
  const summary = `${formatCount(skippedCount, noun)} skipped: ${skippedCount > 1 ? "lines" : "line"} ${lines.join(", ")}`;
  const unlistedCount = skippedCount - skipped.length;
  return renderDisclosure(
    skippedCount > lines.length ? `${summary}, …` : summary,
    html`${skipped.map(({ line, reason }) => html`<p class="aside file-name">Line ${line}: ${reason}.</p>`)}
      ${unlistedCount > 0 ? html`<p class="aside">… and ${formatInteger(unlistedCount)} more.</p>` : nothing}`,
  );
}
