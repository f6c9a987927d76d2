// Checks a feature map that the reader types against the current kernel, and offers to plot it or train on it.

import { html, nothing, type TemplateResult } from "lit";
import type { PhiCheck } from "../../build/wasm.js";
import { renderButton } from "../controls/inputs.js";
import { renderMathInput } from "../controls/scene-controls.js";
import type { ViewRequest } from "../engine/protocol.js";
import type { Figure } from "../state/figure.js";
import { formatCount, formatNumber } from "../text/format.js";
import { formatVector, renderDraftNotice } from "./kernel-claims.js";
import { getExamplePhi } from "./lift.js";
import type { Panel, PanelContent } from "./panel.js";

export class PhiPanel implements Panel {
  readonly errorKeys = ["phi"];

  constructor(private readonly figure: Figure) {}

  getRequests(): ViewRequest[] {
    return this.figure.scene.phi ? [{ name: "phi" }] : [];
  }

  render(): PanelContent {
    const { figure } = this;
    const body = html`${renderMathInput(figure, "phi", "Feature map φ(x)", getExamplePhi(figure))}
      <div class="stack" role="status">${renderDraftNotice(figure, "phi") ?? this.renderVerdict()}</div>
      ${this.renderActions()}`;
    return { body };
  }

  private renderVerdict(): TemplateResult {
    const { views, results, scene } = this.figure;
    if (!scene.phi) return html`<p>Type the entries of a feature map, to see whether φ(x)·φ(y) is the current K.</p>`;
    if (!views.phi) return html`<p>${results.getPlaceholderText("phi")}</p>`;
    if (scene.kernel === "phi")
      return html`<p>The model is trained on this φ: K(x, y) is φ(x)·φ(y), from ${formatCount(views.phi.entryCount, "feature")}.</p>`;
    return renderCheck(views.phi);
  }

  private renderActions() {
    const { figure } = this;
    const { phi, kernel, lift } = figure.scene;
    if (figure.getDraft("phi") !== undefined) return nothing;
    if (!phi) {
      if (!figure.isKeyEditable("phi")) return nothing;
      return html`<div class="row">${renderButton("Try an example", () => figure.change({ phi: getExamplePhi(figure) }))}</div>`;
    }
    const canPlot = figure.isKeyEditable("lift") && figure.visiblePanels.includes("lift");
    return html`<div class="row">
      ${canPlot ? renderButton("Plot this φ", () => figure.change({ lift: "phi" }), { isEnabled: lift !== "phi" }) : nothing}
      ${figure.isKeyEditable("kernel") ? renderButton("Train on it", () => figure.change({ kernel: "phi" }), { isEnabled: kernel !== "phi" }) : nothing}
    </div>`;
  }
}

function renderCheck({ entryCount, pairCount, mismatch }: PhiCheck): TemplateResult {
  if (!mismatch) {
    return html`<p><b>✓ It matches.</b> With ${formatCount(entryCount, "feature")}, φ(x)·φ(y) equals K(x, y) on all
      ${formatCount(pairCount, "pair")} tried, to within rounding.</p>`;
  }
  const { points, features, dotProduct, kernelValue } = mismatch;
  // The fewest digits that show the difference.
  const digits = [6, 10, 17].find((count) => formatNumber(dotProduct, count) !== formatNumber(kernelValue, count));
  return html`<p><b class="danger">✗ It does not match</b> at x = ${formatVector(points[0])} and y = ${formatVector(points[1])}.</p>
    <dl>
      <dt>φ(x)</dt><dd>${formatVector(features[0])}</dd>
      <dt>φ(y)</dt><dd>${formatVector(features[1])}</dd>
      <dt>φ(x)·φ(y)</dt><dd>${formatNumber(dotProduct, digits)}</dd>
      <dt>K(x, y)</dt><dd>${formatNumber(kernelValue, digits)}</dd>
    </dl>`;
}
