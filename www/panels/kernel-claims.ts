// What the tools that make claims about the kernel share.

import { html, type TemplateResult } from "lit";
import type { DraftKey, Figure } from "../state/figure.js";
import { formatInteger, formatTuple } from "../text/format.js";

const MAX_TUPLE_LENGTH = 8;

/** Whether the text that defines the kernel is a refused draft, so that the results are of older text. */
export function hasRefusedDraft(figure: Figure): boolean {
  const { kernel } = figure.scene;
  return (kernel === "formula" || kernel === "phi") && figure.getDraft(kernel) !== undefined;
}

/** A notice to show in place of a verdict while the kernel's text, or one of `otherKeys`, is a refused draft. */
export function renderDraftNotice(figure: Figure, ...otherKeys: DraftKey[]): TemplateResult | undefined {
  const { kernel } = figure.scene;
  const keys = kernel === "formula" || kernel === "phi" ? [kernel, ...otherKeys] : otherKeys;
  const key = keys.find((candidate) => figure.getDraft(candidate) !== undefined);
  return key && html`<p>There is no verdict until the ${key === "phi" ? "φ" : "formula"} is corrected.</p>`;
}

/** A long vector is cut after its first entries. */
export function formatVector(values: number[], digits = 4): string {
  if (values.length <= MAX_TUPLE_LENGTH) return formatTuple(values, digits);
  return `${formatTuple(values.slice(0, 4), digits).slice(0, -1)}, … ${formatInteger(values.length - 4)} more)`;
}
