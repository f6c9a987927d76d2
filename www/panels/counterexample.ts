// Is it a kernel? A theorem says yes, a counter-example says no, and a search that finds none says neither.

import { html, nothing, type TemplateResult } from "lit";
import type { Refutation } from "../../build/wasm.js";
import { renderTable } from "../controls/inputs.js";
import type { ViewRequest } from "../engine/protocol.js";
import type { Figure } from "../state/figure.js";
import { formatCount, formatNumber, formatSubscript } from "../text/format.js";
import { formatVector, renderDraftNotice } from "./kernel-claims.js";
import type { Panel, PanelContent } from "./panel.js";

const MAX_DIGITS = 17;

export class CounterexamplePanel implements Panel {
  constructor(private readonly figure: Figure) {}

  getRequests(): ViewRequest[] {
    return [{ name: "refute" }];
  }

  render(): PanelContent {
    return { body: renderDraftNotice(this.figure) ?? this.renderVerdict() };
  }

  private renderVerdict(): TemplateResult {
    const { views, results } = this.figure;
    if (!views.refute) return html`<p>${results.getPlaceholderText("refute", "Searching…")}</p>`;
    const { counterexample, nonFinitePoint, isKnownPsd } = views.refute;
    if (nonFinitePoint) {
      return html`<p><b class="danger">✗ Not a kernel on this data:</b> K(x, x) is not finite at x = ${formatVector(nonFinitePoint)}.
        For a kernel it is the squared length of φ(x).</p>`;
    }
    if (counterexample) {
      const note = html`<p><b>These points are outside the data's range.</b> No counter-example was found within it, so K may
        still be a kernel there.</p>`;
      return html`${renderCounterexample(counterexample)}${counterexample.isOutsideDataRange ? note : nothing}`;
    }
    return isKnownPsd
      ? html`<p><b>✓ A valid kernel.</b> A theorem shows that its Gram matrix is positive semi-definite on any points.
          Under “more”, try the sigmoid or the distance, or type a formula of your own.</p>`
      : html`<p><b>No counter-example found</b> on the data, or on small lattices at many scales.
          That is no proof: some other points may still fail.</p>`;
  }
}

function renderCounterexample({ points, gram, witness, simple, isOutsideDataRange }: Refutation): TemplateResult {
  const verdict = `✗ Not a kernel${isOutsideDataRange ? " on all points" : ""}`;
  if (!witness) {
    const [x, y] = points.map((point) => formatVector(point));
    const digits = formatNumber(gram[0][1], 6) === formatNumber(gram[1][0], 6) ? MAX_DIGITS : 6;
    return html`<p><b class="danger">${verdict}: it is not symmetric.</b> A dot product does not depend on the order.</p>
      <dl>
        <dt>K(${x}, ${y})</dt><dd>${formatNumber(gram[0][1], digits)}</dd>
        <dt>K(${y}, ${x})</dt><dd>${formatNumber(gram[1][0], digits)}</dd>
      </dl>`;
  }
  const c = simple?.c ?? witness;
  // Enough digits that the sum, computed from the numbers shown, is still negative.
  const absoluteSum = gram
    .flatMap((row, i) => row.map((value, j) => Math.abs(c[i] * c[j] * value)))
    .reduce((a, b) => a + b);
  const digits = simple
    ? Math.min(Math.max(4, 2 + Math.ceil(Math.log10(absoluteSum / -simple.value))), MAX_DIGITS)
    : MAX_DIGITS;
  const rows = points.map((point, i) => [
    formatVector(point, 6),
    formatNumber(c[i], MAX_DIGITS),
    ...gram[i].map((value) => formatNumber(value, digits)),
  ]);
  return html`<p><b class="danger">${verdict}.</b> Here is its Gram matrix on ${formatCount(points.length, "point")}, with a vector c.</p>
    ${renderTable("The counter-example", ["point", "c", ...points.map((_, j) => `Kᵢ${formatSubscript(j + 1)}`)], rows)}
    <p><b>cᵀKc = Σ cᵢ cⱼ Kᵢⱼ ${simple ? `= ${formatNumber(simple.value, 4)}` : ""} &lt; 0</b></p>
    <p>For a kernel that sum is a squared length, ‖Σ&nbsp;cᵢ&nbsp;φ(xᵢ)‖², which cannot be negative.</p>`;
}
