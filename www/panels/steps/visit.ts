// One visit, worked out: the votes, their sum, and the update that follows.

import { html, nothing, type TemplateResult } from "lit";
import type { Visit } from "../../../build/wasm.js";
import { renderRichText } from "../../layout/rich-text.js";
import type { Palette } from "../../marks/palette.js";
import type { Figure } from "../../state/figure.js";
import { formatCount, formatInteger, formatNumber, formatSigned, formatTuple } from "../../text/format.js";

/** The weaker votes share one row, so that the sum fits the rail. */
const MAX_VOTE_ROWS = 4;
const MAX_LISTED_FEATURES = 3;

export function renderVisit(visit: Visit, total: number, { results: { model }, palette }: Figure): TemplateResult {
  const { step, epoch, point, label, score, mistake, count, bias } = visit;
  const hasBias = Boolean(model?.scene.bias);
  const coordinates = model?.points[point] ?? [];
  const position = coordinates.length <= MAX_LISTED_FEATURES ? ` at ${formatTuple(coordinates, 3)}` : "";
  const reason =
    score === 0
      ? `A score of 0 is ${mistake ? "a mistake" : "right"} here`
      : `The sign is ${mistake ? "wrong" : "right"}`;
  const biasUpdate = hasBias ? `, and b to ${formatNumber(bias + label)}` : "";
  const outcome = mistake
    ? html`<b>its count goes from&nbsp;${count - 1}&nbsp;to&nbsp;${count}${biasUpdate}</b>`
    : "nothing changes";
  return html`<p><b>Visit ${formatInteger(step)} of ${formatInteger(total)}</b>, in epoch ${epoch}:
      point ${point + 1}${position} has the label&nbsp;${formatSigned(label)}.</p>
    ${renderVotes(visit, hasBias, palette)}
    <p>${reason}, so ${outcome}.</p>`;
}

function renderVotes({ votes, others, bias, score }: Visit, hasBias: boolean, palette: Palette): TemplateResult {
  const isComplete = votes.length + others[0] <= MAX_VOTE_ROWS;
  const listed = isComplete ? votes : votes.slice(0, MAX_VOTE_ROWS - 1);
  const unlisted = votes.slice(listed.length);
  const unlistedSum = unlisted.reduce((sum, { product }) => sum + product, others[1]);
  const renderRow = (name: string, value: number, factors = "") =>
    html`<tr><th scope="row">${name}</th><td>${factors}</td>
      <td>${renderRichText([{ text: formatSigned(value, 4), tone: value === 0 ? undefined : Number(value > 0) }], palette)}</td></tr>`;
  const formatFactor = (value: number) => (value < 0 ? `(${formatNumber(value, 4)})` : formatNumber(value, 4));
  return html`<table class="votes" aria-label="Votes">
    <thead><tr><th scope="col">voter</th><th scope="col">count × label × K</th><th scope="col">vote</th></tr></thead>
    <tbody>
      ${listed.map(({ point, alpha, k, product }) => renderRow(`point ${point + 1}`, product, `${Math.abs(alpha)} × (${formatSigned(Math.sign(alpha))}) × ${formatFactor(k)}`))}
      ${isComplete ? nothing : renderRow(formatCount(unlisted.length + others[0], "other"), unlistedSum)}
      ${hasBias ? renderRow("bias b", bias) : nothing}
    </tbody>
    <tfoot>${renderRow("score", score)}</tfoot>
  </table>`;
}
