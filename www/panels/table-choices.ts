// The table tool's pickers of columns and classes.

import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../build/catalog.js";
import type { ImportChoices, ImportReport } from "../../build/wasm.js";
import { type Option, renderButton, renderCheckbox, renderDisclosure, renderSelect } from "../controls/inputs.js";
import type { TableImport } from "../import/importer.js";
import { formatInteger } from "../text/format.js";

type Choose = (changes: ImportChoices) => void;

const NO_COLUMN = -1;
const MAX_NAMED_COLUMNS = 8;

export function renderChoices(current: TableImport, choose: Choose): TemplateResult {
  const { preview, choices, report } = current;
  const columns = preview.columns.map((name, index): Option<number> => [index, name]);
  const isWide = (choices.features?.length ?? 0) > 2;
  const chooseLabel = (label: number) =>
    choose({
      label,
      features: choices.features?.includes(label) ? undefined : choices.features,
      task: undefined,
      positive: undefined,
      negative: undefined,
    });
  const chooseTask = (isRegression: boolean) => choose({ task: isRegression ? "regression" : "classification" });
  const tasks: Option<boolean>[] = [
    [false, "classes"],
    [true, "a number (regression)"],
  ];
  return html`<div class="choices">
      ${renderRow("Predict", renderSelect("Label column", columns, choices.label, chooseLabel, "choose"))}
      ${report ? renderRow("as", renderSelect("Kind of label", tasks, choices.task === "regression", chooseTask)) : nothing}
      ${report && choices.task !== "regression" ? renderClassPickers(report, choose) : nothing}
      ${isWide ? nothing : renderAxisPickers(columns, choices, choose)}
    </div>
    ${report && renderFeatureOffer(preview.columns, report, choose)}`;
}

function renderRow(name: string, control: TemplateResult): TemplateResult {
  return html`<span class="name">${name}</span>${control}`;
}

function renderAxisPickers(
  columns: Option<number>[],
  { features = [], label }: ImportChoices,
  choose: Choose,
): TemplateResult {
  const [horizontal, vertical = NO_COLUMN] = features;
  const options = columns.filter(([index]) => index !== label);
  const chooseAxes = (...axes: (number | undefined)[]) =>
    choose({
      features: [...new Set(axes)].filter((index): index is number => index !== undefined && index !== NO_COLUMN),
      usesAllFeatures: false,
    });
  // Choosing the other axis's column swaps the two.
  const chooseHorizontal = (index: number) => chooseAxes(index, index === vertical ? horizontal : vertical);
  const chooseVertical = (index: number) => chooseAxes(index === horizontal ? vertical : horizontal, index);
  return html`${renderRow("Across", renderSelect("Horizontal column", options, horizontal, chooseHorizontal, "choose"))}
    ${renderRow("Up", renderSelect("Vertical column", [...options, [NO_COLUMN, "none (1-D)"]], vertical, chooseVertical))}`;
}

function renderClassPickers(
  { classNames, choices: { positive, negative } }: ImportReport,
  choose: Choose,
): TemplateResult {
  const classes = classNames.map((name): Option<string | undefined> => [name, name]);
  const isMulticlass = classNames.length > 2;
  const everyClass: Option<undefined>[] =
    isMulticlass && classNames.length <= LIMITS.classes ? [[undefined, `all ${classNames.length} classes`]] : [];
  const choosePositive = (name?: string) =>
    choose({
      task: name === undefined ? "allClasses" : "binary",
      positive: name,
      negative: name === negative ? positive : negative,
    });
  const others: Option<string | undefined>[] = [
    [undefined, "the rest"],
    ...classes.filter(([name]) => name !== positive),
  ];
  const negativePicker = renderSelect("Negative class", others, negative, (negative) => choose({ negative }));
  return html`${renderRow(isMulticlass ? "Class" : "Positive", renderSelect("Positive class", [...everyClass, ...classes], positive, choosePositive))}
    ${isMulticlass && positive !== undefined ? renderRow("against", negativePicker) : nothing}`;
}

function renderFeatureOffer(
  columnNames: string[],
  report: ImportReport,
  choose: Choose,
): TemplateResult | typeof nothing {
  const { numericColumns, choices } = report;
  const { features = [], usesAllFeatures } = choices;
  if (numericColumns.length <= 2) return nothing;
  const numericCount = formatInteger(numericColumns.length);
  if (numericColumns.length > LIMITS.features) {
    return html`<p class="aside">The table has ${numericCount} numeric columns, but at most ${formatInteger(LIMITS.features)} can be used together.</p>`;
  }
  const allButton = renderButton(`Use all ${numericCount} numeric columns`, () => choose({ usesAllFeatures: true }), {
    variant: "primary",
  });
  const twoButton = renderButton("Use two columns", () => choose({ features: undefined, usesAllFeatures: false }));
  const renderFeature = (column: number) =>
    renderCheckbox(columnNames[column], features.includes(column), (isChecked) =>
      choose({
        features: numericColumns.filter((other) => (other === column ? isChecked : features.includes(other))),
        usesAllFeatures: false,
      }),
    );
  const picker = renderDisclosure(
    `Using ${usesAllFeatures ? "all" : `${formatInteger(features.length)} of`} ${numericCount} numeric columns`,
    html`<div class="scroll feature-list">${numericColumns.map(renderFeature)}</div>`,
  );
  const isWide = features.length > 2;
  return html`<div class="stack">
    ${isWide ? picker : nothing}
    <div class="row">${usesAllFeatures ? nothing : allButton}${isWide ? twoButton : nothing}</div>
    ${renderOmittedColumns(report)}
  </div>`;
}

function renderOmittedColumns({ omittedColumns }: ImportReport): TemplateResult | typeof nothing {
  if (omittedColumns.length === 0) return nothing;
  const formatGroup = (reason: string) => {
    const names = omittedColumns.filter((column) => column.reason === reason).map(({ name }) => name);
    const unnamedCount = names.length - MAX_NAMED_COLUMNS;
    return `${names.slice(0, MAX_NAMED_COLUMNS).join(", ")}${unnamedCount > 0 ? ` and ${unnamedCount} more` : ""} (${reason})`;
  };
  const reasons = new Set(omittedColumns.map(({ reason }) => reason));
  return html`<p class="aside file-name">Left out: ${[...reasons].map(formatGroup).join("; ")}.</p>`;
}
