// The words for scene keys and their values. Their types and ranges come from the core's key table.

import type { Scene } from "../../build/wasm.js";

/** The keys that have a generic control. */
export const KEY_LABELS: Partial<Record<keyof Scene, string>> = {
  preset: "Data",
  n: "points",
  noise: "noise",
  flip: "flipped",
  seed: "seed",
  dimensions: "features",
  standardize: "standardize the features",
  holdout: "held out",
  kernel: "Kernel",
  gamma: "γ",
  degree: "degree",
  coef0: "offset",
  learner: "Learner",
  multiclass: "Many classes",
  epochs: "epochs",
  shuffle: "shuffle each epoch",
  bias: "learn a bias b",
  tie: "A score of 0",
  c: "C",
  ridge: "ridge",
  epsilon: "ε",
  folds: "folds",
  plane: "Plane",
  terms: "show each term of f",
  morph: "lift",
  theme: "Theme",
};

const VALUE_LABELS: Record<string, string> = {
  averaged: "averaged perceptron",
  svm: "SVM",
  svr: "support vector regression",
  ridge: "kernel ridge",
  gp: "Gaussian process",
  ovr: "one against the rest",
  ovo: "one against one",
  update: "is a mistake",
  positive: "means +1",
  negative: "means −1",
};

export function getKeyLabel(key: string): string {
  return KEY_LABELS[key as keyof Scene] ?? key;
}

export function getValueLabel(value: string): string {
  return VALUE_LABELS[value] ?? value;
}
