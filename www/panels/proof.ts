// The trick on two points: φ(x)·φ(y) from the explicit features, beside one call of K.

import { html, nothing, type TemplateResult } from "lit";
import type { Proof } from "../../build/wasm.js";
import { formatFeatureCount } from "../charts/gram/text.js";
import { renderButton, renderField, renderNumberInput, renderTable } from "../controls/inputs.js";
import type { ViewRequest } from "../engine/protocol.js";
import type { Figure } from "../state/figure.js";
import { formatCount, formatMonomial, formatNumber, formatSubscript } from "../text/format.js";
import { formatVector, renderDraftNotice } from "./kernel-claims.js";
import type { Panel, PanelContent } from "./panel.js";

export class ProofPanel implements Panel {
  constructor(private readonly figure: Figure) {}

  getRequests(): ViewRequest[] {
    return [{ name: "proof" }];
  }

  render(): PanelContent {
    const { figure } = this;
    const { proof } = figure.views;
    const notice = renderDraftNotice(figure);
    if (notice || !proof) return { body: notice ?? html`<p>${figure.results.getPlaceholderText("proof")}</p>` };
    const canClick = figure.isKeyEditable("pick") && figure.visiblePanels.includes("boundary");
    const body = html`<div class="row">${this.renderPicker(proof, 0)}${this.renderPicker(proof, 1)}</div>
      <p class="aside">${canClick ? "Click two points on the plot to pick them." : ""}
        ${figure.scene.standardize ? "These are the standardized coordinates that the kernel sees." : ""}</p>
      ${proof.features.length > 0 ? renderFeatureMap(proof) : this.renderWithoutFeatureMap(proof)}`;
    return { body };
  }

  private renderPicker({ pick, points }: Proof, position: number): TemplateResult {
    const { figure } = this;
    const name = ["x", "y"][position];
    const onCommit = (text: string) => {
      const index = Math.max(1, Math.min(Math.round(Number(text)), figure.pointCount)) - 1;
      figure.change({ pick: pick.map((picked, i) => (i === position ? index : picked)) });
    };
    const number = pick[position] + 1;
    const input = figure.isKeyEditable("pick") ? renderNumberInput(`Which point is ${name}`, number, onCommit) : number;
    return renderField(`${name} is point`, [input, html`<span>${formatVector(points[position])}</span>`]);
  }

  private renderWithoutFeatureMap(proof: Proof): TemplateResult {
    const { figure } = this;
    const rows = proof.dotProducts.map(({ degree, featureCount, value, difference }) => [
      degree,
      formatFeatureCount(featureCount),
      formatNumber(value, 5),
      formatNumber(difference, 1),
    ]);
    const showDegreeTwo = () => figure.change({ kernel: "polynomial", degree: 2, gamma: undefined, coef0: undefined });
    const canShowDegreeTwo = proof.explicitFeatureCount === undefined && figure.isKeyEditable("kernel");
    return html`<p>${explainMissingFeatureMap(proof)}</p>
      <dl><dt>K(x, y), one kernel call</dt><dd>${formatNumber(proof.kernelValue, 7)}</dd></dl>
      ${rows.length > 0 ? renderTable("The series", ["degree", "features", "φ(x)·φ(y)", "error"], rows) : nothing}
      ${canShowDegreeTwo ? html`<div class="row">${renderButton("See a φ written out: degree 2", showDegreeTwo)}</div>` : nothing}`;
  }
}

function explainMissingFeatureMap({ explicitFeatureCount, dotProducts, isKnownPsd }: Proof): string {
  if (explicitFeatureCount !== undefined)
    return `This φ has ${formatFeatureCount(explicitFeatureCount)} entries, too many to write out. One kernel call still gives φ(x)·φ(y).`;
  if (dotProducts.length > 0)
    return "The RBF kernel's φ is infinite: it has a feature for every product of powers of the coordinates. Cut off at ever higher degrees, φ(x)·φ(y) converges to what one kernel call gives.";
  if (isKnownPsd)
    return "This kernel's φ is infinite, so it cannot be written out. One kernel call still gives φ(x)·φ(y).";
  return "No φ is known for this K: there is one only if K is a kernel.";
}

function renderFeatureMap({ features, dotProducts: [dotProduct], kernelValue, points }: Proof): TemplateResult {
  const rows = features.map(({ monomial, values }, index) => {
    let name = `φ${formatSubscript(index + 1)}`;
    if (monomial) {
      const powers = formatMonomial(monomial.powers, points[0].length);
      const root = Math.sqrt(monomial.weight);
      const factor = Number.isInteger(root) ? formatNumber(root) : `√${formatNumber(monomial.weight, 4)}`;
      name = root === 1 && powers ? powers : `${factor} ${powers}`;
    }
    return [name, ...[...values, values[0] * values[1]].map((value) => formatNumber(value, 4))];
  });
  return html`${renderTable("The features", ["feature", "φ(x)", "φ(y)", "product"], rows)}
    <dl>
      <dt>φ(x)·φ(y), from ${formatCount(dotProduct.featureCount, "feature")}</dt><dd>${formatNumber(dotProduct.value, 10)}</dd>
      <dt>K(x, y), one kernel call</dt><dd>${formatNumber(kernelValue, 10)}</dd>
      <dt>difference, from rounding</dt><dd>${formatNumber(dotProduct.difference, 2)}</dd>
    </dl>`;
}
