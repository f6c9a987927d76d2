// The scenes and views that the core's benchmarks share.

import { computePixelCenters, FORMULA } from "./textbook.mjs";

export const VIEW = { left: -1.2, right: 1.2, bottom: -1.2, top: 1.2, width: 1024, height: 1024 };
export const NOISY = { flip: 0.05 };

/** @type {Record<string, import("../www/core.js").Scene>} */
export const KERNELS = {
  linear: { kernel: "linear" },
  polynomial: { kernel: "polynomial", degree: 3 },
  RBF: { kernel: "rbf" },
  Laplacian: { kernel: "laplacian" },
  sigmoid: { kernel: "sigmoid" },
  distance: { kernel: "distance" },
  typed: { kernel: "formula", formula: FORMULA, gamma: 4 },
};

/** @param {number} side */
export function generateGridPoints(side) {
  const { xs, ys } = computePixelCenters({ ...VIEW, width: side, height: side });
  return [...ys].flatMap((y) => [...xs].map((x) => [x, y]));
}
