// For small data, the counts after each visit or epoch: on the page, and as Markdown or LaTeX.

import { html, nothing, type TemplateResult } from "lit";
import type { Steps } from "../../../build/wasm.js";
import { type Option, renderButton, renderSegments, renderTable } from "../../controls/inputs.js";
import type { Figure } from "../../state/figure.js";

type Row = (string | number)[];
type Interval = "epoch" | "visit";

const INTERVALS: Option<Interval>[] = [
  ["epoch", "each epoch"],
  ["visit", "each visit"],
];

export class CountsTable {
  private interval: Interval = "epoch";
  private copyStatus = "";

  constructor(private readonly figure: Figure) {}

  render(steps: Steps): TemplateResult {
    const { interval } = this;
    const entries = interval === "visit" ? steps.visits : steps.epochs;
    const [header, ...allRows] = buildRows(steps, interval);
    // The table fills in as the run goes, so that it reveals no answer early.
    const rows = allRows.filter((_, index) => entries[index].step <= steps.step);
    const displayedRows = rows.map((row) => row.map((cell) => String(cell).replace(/^-/, "−")));
    const currentRowIndex = entries.findIndex(({ step }) => step === steps.step);
    const isTruncated = (entries.at(-1)?.step ?? 0) + (interval === "visit" ? 1 : steps.epochLength) <= steps.step;
    return html`${renderSegments("Counts after", INTERVALS, interval, (next) => this.setInterval(next))}
      ${renderTable(`Counts after each ${interval}`, header, displayedRows, currentRowIndex)}
      ${isTruncated ? html`<p class="aside">These are the first ${rows.length} rows.</p>` : nothing}
      <div class="row">
        ${renderButton("Copy Markdown", () => this.copyText(formatMarkdown(header, rows)))}
        ${renderButton("Copy LaTeX", () => this.copyText(formatLatex(header, rows)))}
        <span class="aside" role="status">${this.copyStatus}</span>
      </div>`;
  }

  private setInterval(interval: Interval): void {
    this.interval = interval;
    this.copyStatus = "";
    this.figure.requestUpdate();
  }

  private async copyText(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.copyStatus = "Copied.";
    } catch {
      this.copyStatus = "This page may not use the clipboard. Select the table to copy it.";
    }
    this.figure.requestUpdate();
  }
}

/** The header, then a row for each visit or epoch. */
function buildRows({ columns, visits, epochs, mistakes }: Steps, interval: Interval): Row[] {
  const names = columns.map((index) => `count ${index + 1}`);
  if (interval === "epoch") {
    return [
      ["epoch", ...names, "mistakes"],
      ...epochs.map(({ epoch, counts }) => [epoch, ...counts, mistakes[epoch - 1]]),
    ];
  }
  const rows = visits.map(({ step, point, score, mistake, counts }) => {
    return [step, point + 1, Number(score.toPrecision(6)), mistake ? "yes" : "no", ...counts];
  });
  return [["visit", "point", "score", "mistake", ...names], ...rows];
}

function formatMarkdown(header: Row, rows: Row[]): string {
  return [header, header.map(() => "--:"), ...rows].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

function formatLatex(header: Row, rows: Row[]): string {
  const formatRow = (row: Row) =>
    `${row.map((cell) => (typeof cell === "number" ? `$${cell}$` : cell)).join(" & ")} \\\\\n`;
  const body = `${formatRow(header)}\\hline\n${rows.map(formatRow).join("")}`;
  return `\\begin{tabular}{${"r".repeat(header.length)}}\n${body}\\end{tabular}\n`;
}
