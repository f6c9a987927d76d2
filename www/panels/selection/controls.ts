// The controls that the model selection tools share.

import { html, nothing } from "lit";
import { type Option, renderButton, renderField, renderSelect } from "../../controls/inputs.js";
import { renderLegend } from "../../layout/rich-text.js";
import type { LegendItem } from "../../marks/types.js";
import type { Figure } from "../../state/figure.js";
import { getSideNames } from "../../text/selection.js";

const FOLD_COUNTS = [2, 3, 5, 10, 20];
const HOLDOUT_FRACTION = 0.3;
const ARROW_STEPS: Record<string, number[] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** Where `isOptional`, 0 folds switch cross-validation off. */
export function renderFoldsSelect(figure: Figure, foldCount: number, isOptional: boolean): unknown {
  if (!figure.isKeyEditable("folds")) return nothing;
  const counts = [...new Set([...(isOptional ? [0] : []), ...FOLD_COUNTS, foldCount])].sort((a, b) => a - b);
  const options = counts.map((count): Option<number> => [count, count ? `${count} folds` : "off"]);
  return renderField(
    "Cross-validation",
    renderSelect("Cross-validation folds", options, foldCount, (folds) => figure.change({ folds })),
  );
}

/** Offered while no point is held out. */
export function renderHoldoutButton(figure: Figure): unknown {
  if (figure.results.summary?.holdoutIndices.length !== 0 || !figure.isKeyEditable("holdout")) return nothing;
  return renderButton("Hold out 30%", () => figure.change({ holdout: HOLDOUT_FRACTION }));
}

/** A `keydown` listener that passes each arrow key on as a step [across, up]. */
export function createArrowListener(onStep: (step: number[]) => void): (event: KeyboardEvent) => void {
  return (event) => {
    const step = ARROW_STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    onStep(step);
  };
}

/** With more than two classes, chooses the binary model that the tool shows. */
export function renderSubmodelSelect(figure: Figure): unknown {
  const { model, summary } = figure.results;
  if (!model?.models || !summary || !figure.isKeyEditable("submodel")) return nothing;
  const options = model.models.map(({ negativeClass, positiveClass }, index): Option<number> => {
    const [negative, positive] = getSideNames(figure.scene, [negativeClass, positiveClass], summary.classCount);
    return [index, `${positive} against ${negative}`];
  });
  const onChoose = (submodel: number) => figure.change({ submodel });
  return renderField("Model", renderSelect("Binary model", options, figure.scene.submodel ?? 0, onChoose));
}

export function renderUnconvergedNotice(): unknown {
  return html`<p><b class="danger">Not converged.</b> These are the numbers where the solver stopped, not its optimum.
    Standardize the features, or lower C.</p>`;
}

export function renderChartLegend(figure: Figure, legend?: LegendItem[]): unknown {
  return figure.scene.hide?.includes("legend") ? nothing : renderLegend(legend);
}
