// The main plot's controls: which plane, which binary model, and which extra layers it shows.

import { range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import type { BoundaryData } from "../../charts/boundary/data.js";
import { capitalize, formatStopReason, getSubmodelName } from "../../charts/boundary/text.js";
import {
  type Option,
  renderCheckbox,
  renderField,
  renderLinkButton,
  renderSegments,
  renderSelect,
} from "../../controls/inputs.js";
import type { Figure } from "../../state/figure.js";
import { getAxisName } from "../../text/format.js";

export function renderMenu(figure: Figure, data: BoundaryData): TemplateResult {
  const { scene, model, summary, view, featureCount } = data;
  const hasTerms = featureCount <= 2 && view.shading !== "classes" && figure.isKeyEditable("terms");
  return html`
    ${featureCount > 2 && figure.isKeyEditable("plane") ? renderPlanePicker(figure, featureCount) : nothing}
    ${summary.classCount > 2 && figure.isKeyEditable("submodel") ? renderSubmodelPicker(figure, data) : nothing}
    ${hasTerms ? renderCheckbox("Draw each term of f", scene.terms, (terms) => figure.change({ terms: terms || undefined })) : nothing}
    <p class="aside">
      The model is f(x) = Σ αᵢ${["ridge", "gp", "svr"].includes(scene.learner) ? "" : "yᵢ"} K(xᵢ, x) + b.
      ${scene.learner === "averaged" ? "Here f is the average of the perceptron's f over every visit." : nothing}
      ${data.isTrained && data.trainingCount > 0 ? `${capitalize(formatStopReason(model, summary))}.` : nothing}
      Point at the plot to see f there, and the points that contribute most to it.
    </p>`;
}

/** For a Gaussian process on a line. */
export function renderSamplesToggle(figure: Figure, { view }: BoundaryData): TemplateResult | undefined {
  if (view.samples.length === 0 || !figure.isKeyEditable("samples")) return undefined;
  const options: Option<"prior" | "posterior">[] = [
    ["prior", "Prior"],
    ["posterior", "Posterior"],
  ];
  return renderSegments("Samples", options, figure.scene.samples, (samples) => figure.change({ samples }));
}

/** One-click ways out of the current view. */
export function renderActions(figure: Figure, { scene, view, submodel }: BoundaryData): TemplateResult {
  const renderReset = (key: "zoom" | "submodel" | "similar" | "eigenfunction", label: string) =>
    figure.explicitScene[key] !== undefined && figure.isKeyEditable(key)
      ? html` ${renderLinkButton(label, () => figure.change({ [key]: undefined }))}`
      : nothing;
  return html`${view.outsideCount > 0 ? renderReset("zoom", "Show every point") : nothing}${
    submodel ? renderReset("submodel", "Show all classes") : nothing
  }${renderReset(scene.eigenfunction === undefined ? "similar" : "eigenfunction", "Show the model")}`;
}

function renderPlanePicker(figure: Figure, featureCount: number): TemplateResult {
  const { plane } = figure.scene;
  // A zoom is in the units of the plane that it was made on.
  const setPlane = (plane?: number[]) => figure.change({ plane, zoom: undefined });
  const kinds: Option<boolean>[] = [
    [false, "principal components"],
    [true, "two features"],
  ];
  const kindPicker = renderSegments("Plane", kinds, plane !== "pca", (hasFeatures) =>
    setPlane(hasFeatures ? [0, 1] : undefined),
  );
  if (plane === "pca") return renderField("Slice along", kindPicker);
  const options = range(featureCount).map(
    (index): Option<number> => [index, getAxisName(figure.scene, index, featureCount)],
  );
  const renderAxisPicker = (name: string, axis: number) => {
    // Choosing the other axis's feature swaps the two.
    const choose = (index: number) =>
      setPlane(index === plane[1 - axis] ? [plane[1], plane[0]] : plane.with(axis, index));
    return renderField(name, renderSelect(name, options, plane[axis], choose));
  };
  return html`${renderField("Slice along", kindPicker)}${["Horizontal axis", "Vertical axis"].map(renderAxisPicker)}`;
}

function renderSubmodelPicker(figure: Figure, data: BoundaryData): TemplateResult {
  const { scene, model } = data;
  const options: Option<number>[] = [
    [-1, "all classes"],
    ...(model.models ?? []).map((submodel, index): Option<number> => [index, getSubmodelName(data, submodel)]),
  ];
  const choose = (index: number) => figure.change({ submodel: index < 0 ? undefined : index });
  return renderField("Binary model", renderSelect("Binary model", options, scene.submodel ?? -1, choose));
}
