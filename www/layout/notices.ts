// Messages over the plots: errors that no control shows, and the progress of slow work.

import { html, nothing, type TemplateResult } from "lit";
import { renderErrorMessage } from "../controls/errors.js";
import { renderIcon } from "../controls/icons.js";
import { renderButton } from "../controls/inputs.js";
import type { EngineResults } from "../engine/results.js";
import type { DraftKey, Figure } from "../state/figure.js";

/** Work that ends sooner shows no progress bar, which would only flicker. */
const PROGRESS_DELAY_MS = 200;

const TASK_LABELS: Record<string, string> = {
  training: "Training",
  boundary: "Sharpening",
  baseline: "Training the linear kernel",
};
/** These show their progress in their own panels, or are throttled on purpose. */
const SILENT_TASKS = ["sweep", "grid", "trailing"];

/** The current task and its finished fraction, once it has taken long enough to mention. */
export function getSlowTask({ progress, busySince }: EngineResults): EngineResults["progress"] {
  const isSlow = progress && performance.now() - busySince > PROGRESS_DELAY_MS && !SILENT_TASKS.includes(progress[0]);
  return isSlow ? progress : undefined;
}

/** `inlineErrorKeys` are the keys whose errors are visible beside their controls. */
export function renderNotices(figure: Figure, inlineErrorKeys: readonly string[]): TemplateResult {
  const slowTask = getSlowTask(figure.results);
  const progress =
    slowTask &&
    html`<div class="notice">
      <label>${TASK_LABELS[slowTask[0]] ?? "Computing"}… <progress value=${slowTask[1]}></progress></label>
      ${renderButton("Cancel", () => figure.cancelComputation())}
    </div>`;
  return html`<div class="notices"><div role="alert">${renderErrorNotice(figure, inlineErrorKeys)}</div>${progress}</div>`;
}

function renderErrorNotice(figure: Figure, inlineErrorKeys: readonly string[]): TemplateResult | typeof nothing {
  const error = figure.errors.find(({ key }) => !inlineErrorKeys.includes(key));
  if (!error) return nothing;
  const key = error.key as DraftKey;
  const isDraft = (key === "formula" || key === "phi") && figure.getDraft(key) !== undefined;
  const button = isDraft
    ? renderButton("Discard", () => figure.discardDraft(key))
    : renderButton(renderIcon("close"), () => figure.dismissError(), { name: "Dismiss", variant: "quiet" });
  const isDismissible = figure.isLoaded && error !== figure.results.error;
  return html`<div class="notice error">${renderErrorMessage(figure, error)}${isDismissible ? button : nothing}</div>`;
}
