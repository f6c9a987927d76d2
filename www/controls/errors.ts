// An error, beside the control that caused it. One that no visible control shows becomes a notice over the plots.

import { html, nothing, type TemplateResult } from "lit";
import type { Figure } from "../state/figure.js";
import type { FigureError } from "../state/scene.js";

/** The message, after the rejected text with its faulty span underlined. */
export function renderErrorMessage(figure: Figure, error: FigureError): TemplateResult {
  const { span, text, message } = error;
  const quotation =
    span && text !== undefined
      ? html`<code>${text.slice(0, span[0])}<u>${text.slice(...span) || "\u00a0"}</u>${text.slice(span[1])}</code>`
      : nothing;
  const isModelStale = error === figure.results.error && figure.results.model;
  return html`<div>${quotation}${message} ${isModelStale ? "The model shown is the last that worked." : ""}</div>`;
}

/** The current error of `key`, if there is one. `action` follows its message. */
export function renderError(figure: Figure, key: string, action?: TemplateResult): TemplateResult | typeof nothing {
  const error = figure.getError(key);
  if (!error) return nothing;
  return html`<div class="inline-error" role="alert" data-error-key=${key}>${renderErrorMessage(figure, error)}${action}</div>`;
}
