// The slider of a numeric scene key, with a number input that takes the key's whole range.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { KEYS } from "../../build/catalog.js";
import { interpolateSliderValue, type Scene } from "../../build/wasm.js";
import type { Figure } from "../state/figure.js";
import type { FullScene } from "../state/scene.js";
import { renderError } from "./errors.js";
import { getInput, renderNumberInput } from "./inputs.js";
import { getKeyLabel } from "./labels.js";

type Key = keyof Scene;

/** A logarithmic slider runs from 0 to this. */
const LOG_POSITION_MAX = 100;

/** How a key's value maps to its slider's position and to the number that the reader sees. */
export interface SliderModel {
  min: number;
  max: number;
  step: number | "any";
  position: number;
  displayedValue: number;
  setPosition(position: number): void;
}

/** Where each logarithmic slider was left, since many positions round to one value. */
const lastPositions = new WeakMap<Figure, Partial<Record<Key, { value: number; position: number }>>>();

export function usesSigma({ kernel, notation }: FullScene): boolean {
  return kernel === "rbf" && notation?.includes("sigma") === true;
}

const roundTo = (value: number, digits: number): number => Number(value.toPrecision(digits));
const toSigma = (gamma: number, digits: number): number => roundTo((2 * gamma) ** -0.5, digits);
const toGamma = (sigma: number): number => roundTo(1 / (2 * sigma * sigma), 10);

export function getSliderModel(figure: Figure, key: Key): SliderModel | undefined {
  const { slider } = KEYS[key];
  if (!slider) return;
  const sceneValue = (figure.scene[key] ?? slider.min) as number | number[];
  const value = Array.isArray(sceneValue) ? roundTo(sceneValue.length / (figure.pointCount || 1), 3) : sceneValue;
  const commit = (next: number) => next !== value && figure.change({ [key]: next }, key);
  if (!slider.log) {
    const { min, max } = slider;
    const step = slider.whole ? 1 : max - min > 1 ? 0.01 : 0.002;
    // One fold is no cross-validation, so the slider steps over it.
    const setPosition = (next: number) => commit(key === "folds" && next === 1 ? (value ? 0 : 2) : next);
    return { min, max, step, position: value, displayedValue: value, setPosition };
  }

  // σ grows as gamma shrinks.
  const isSigma = key === "gamma" && usesSigma(figure.scene);
  const orient = (fraction: number) => (isSigma ? 1 - fraction : fraction);
  const last = lastPositions.get(figure)?.[key];
  const fraction = orient(Math.log(Math.max(value, slider.min) / slider.min) / Math.log(slider.max / slider.min));
  return {
    min: 0,
    max: LOG_POSITION_MAX,
    step: "any",
    position: last?.value === value ? last.position : LOG_POSITION_MAX * fraction,
    displayedValue: isSigma ? toSigma(value, 4) : value,
    setPosition(position) {
      if (!figure.isLoaded) return;
      const interpolated = interpolateSliderValue(key, orient(position / LOG_POSITION_MAX));
      const next = isSigma ? toGamma(toSigma(interpolated, 2)) : interpolated;
      lastPositions.set(figure, { ...lastPositions.get(figure), [key]: { value: next, position } });
      commit(next);
    },
  };
}

function getSliderLabel({ scene }: Figure, key: Key): string {
  if (key === "ridge" && scene.learner === "gp") return "noise σ²";
  if (key !== "gamma" || scene.kernel === "formula") return getKeyLabel(key);
  if (usesSigma(scene)) return "width σ";
  return scene.kernel === "rbf" || scene.kernel === "laplacian" ? "gamma γ" : "scale γ";
}

export function renderSlider(figure: Figure, key: Key): TemplateResult | typeof nothing {
  const model = getSliderModel(figure, key);
  if (!model) return nothing;
  const { min, max, step, position, displayedValue } = model;
  const label = getSliderLabel(figure, key);
  const isSigma = key === "gamma" && usesSigma(figure.scene);
  const name = label === key ? key : `${label} (${isSigma ? "sigma, which sets gamma" : key})`;
  const onCommit = (text: string) => {
    if (!isSigma) figure.change({ [key]: text });
    else if (Number(text) > 0) figure.change({ gamma: toGamma(Number(text)) });
    else figure.reportError({ key, message: `sigma is “${text}”, but must be a number above 0.` });
  };
  const filledFraction = Math.min(Math.max((position - min) / (max - min), 0), 1);
  return html`<div class="control slider" part="slider">
    <span class="name">${label}</span>
    <input type="range" min=${min} max=${max} step=${step} .value=${live(String(position))}
      .style=${`--filled:${filledFraction.toFixed(3)}`} aria-label=${name} aria-valuetext=${displayedValue}
      @input=${(event: Event) => model.setPosition(getInput(event).valueAsNumber)} @change=${() => figure.endGesture()}>
    ${renderNumberInput(`Exact ${isSigma ? "sigma" : key}`, displayedValue, onCommit)}
    ${renderError(figure, key)}
  </div>`;
}
