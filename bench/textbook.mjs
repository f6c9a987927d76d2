// The textbook's methods in plain JavaScript, for the core to be timed against.

/** @typedef {{ gamma: number, degree: number, coef0: number }} Hyperparameters */
/** @typedef {(x1: number, x2: number, y1: number, y2: number, hyperparameters: Hyperparameters) => number} Kernel */
/** @typedef {{ left: number, right: number, bottom: number, top: number, width: number, height: number }} View */

/** The typed kernel that the benchmarks use. */
export const FORMULA = "1 / (1 + gamma * norm(x - y)^2)";

/** @type {Record<string, Kernel>} */
export const KERNELS = {
  polynomial(x1, x2, y1, y2, { gamma, degree, coef0 }) {
    // Several times faster than `**`.
    const base = gamma * (x1 * y1 + x2 * y2) + coef0;
    let power = base;
    for (let k = 1; k < degree; k++) power *= base;
    return power;
  },
  rbf: (x1, x2, y1, y2, { gamma }) => Math.exp(-gamma * ((x1 - y1) * (x1 - y1) + (x2 - y2) * (x2 - y2))),
  laplacian: (x1, x2, y1, y2, { gamma }) => Math.exp(-gamma * (Math.abs(x1 - y1) + Math.abs(x2 - y2))),
  sigmoid: (x1, x2, y1, y2, { gamma, coef0 }) => Math.tanh(gamma * (x1 * y1 + x2 * y2) + coef0),
  distance: (x1, x2, y1, y2) => Math.sqrt((x1 - y1) * (x1 - y1) + (x2 - y2) * (x2 - y2)),
  formula: (x1, x2, y1, y2, { gamma }) => 1 / (1 + gamma * ((x1 - y1) * (x1 - y1) + (x2 - y2) * (x2 - y2))),
};

/**
 * The centres of a view's columns, and of its rows from the top.
 * @param {View} view
 */
export function computePixelCenters({ left, right, bottom, top, width, height }) {
  return {
    xs: Float64Array.from({ length: width }, (_, i) => left + ((i + 0.5) * (right - left)) / width),
    ys: Float64Array.from({ length: height }, (_, j) => top - ((j + 0.5) * (top - bottom)) / height),
  };
}

/**
 * A sum over the retained points for each pixel.
 * @param {Kernel} kernel
 * @param {Hyperparameters} hyperparameters
 * @param {{ points: number[][], alpha: number[], bias: number }} model
 * @param {View} view
 */
export function computeField(kernel, hyperparameters, { points, alpha, bias }, view) {
  const terms = new Float64Array(points.flatMap((point, i) => (alpha[i] === 0 ? [] : [...point, alpha[i]])));
  const { xs, ys } = computePixelCenters(view);
  const values = new Float32Array(xs.length * ys.length);
  for (let j = 0; j < ys.length; j++) {
    for (let i = 0; i < xs.length; i++) {
      let sum = bias;
      for (let k = 0; k < terms.length; k += 3) {
        sum += terms[k + 2] * kernel(terms[k], terms[k + 1], xs[i], ys[j], hyperparameters);
      }
      values[j * xs.length + i] = sum;
    }
  }
  return values;
}

/**
 * The dual perceptron's counts: the whole Gram matrix first, then a fresh score at each visit.
 * @param {Kernel} kernel
 * @param {Hyperparameters & { epochs: number }} hyperparameters
 * @param {{ points: number[][], labels: number[] }} data
 */
export function trainPerceptron(kernel, hyperparameters, { points, labels }) {
  const n = points.length;
  const [flat, gram, alpha] = [new Float64Array(points.flat()), new Float64Array(n * n), new Float64Array(n)];
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      gram[i * n + j] = kernel(flat[2 * i], flat[2 * i + 1], flat[2 * j], flat[2 * j + 1], hyperparameters);
    }
  }
  for (let epoch = 0, mistakeCount = 1; epoch < hyperparameters.epochs && mistakeCount > 0; epoch++) {
    mistakeCount = 0;
    for (let i = 0; i < n; i++) {
      let score = 0;
      for (let j = 0; j < n; j++) score += alpha[j] * gram[i * n + j];
      if (labels[i] * score <= 0) {
        alpha[i] += labels[i];
        mistakeCount++;
      }
    }
  }
  return alpha.map(Math.abs);
}
