// Offers the preprocessing that an import of the reader's points would set.

import { html, nothing, type TemplateResult } from "lit";
import { type Preprocessing, suggestPreprocessing } from "../../build/wasm.js";
import type { Figure } from "../state/figure.js";
import { renderLinkButton } from "./inputs.js";

/** By the scene's `points`. A change of `labels` also replaces that array. */
const suggestions = new WeakMap<number[][], Preprocessing>();

export function renderPreprocessingOffer(figure: Figure): TemplateResult | typeof nothing {
  const { points, labels = [], standardize, shuffle, order, lesson, learner } = figure.scene;
  if (!points || !figure.isLoaded || lesson) return nothing;
  const suggestion = suggestions.get(points) ?? suggestPreprocessing(points, labels);
  suggestions.set(points, suggestion);
  const isOrderRelevant = (learner === "perceptron" || learner === "averaged") && !order;
  const offersStandardize = suggestion.standardize && !standardize && figure.isKeyEditable("standardize");
  const offersShuffle = suggestion.shuffle && !shuffle && isOrderRelevant && figure.isKeyEditable("shuffle");
  if (!offersStandardize && !offersShuffle) return nothing;
  const standardizeOffer = html`The units may not suit the kernel:
    ${renderLinkButton("Standardize", () => figure.change({ standardize: true }))}.`;
  const shuffleOffer = html`The rows are sorted by class:
    ${renderLinkButton("Shuffle", () => figure.change({ shuffle: 1 }))}.`;
  return html`<span class="offer">${offersStandardize ? standardizeOffer : nothing} ${offersShuffle ? shuffleOffer : nothing}</span>`;
}
