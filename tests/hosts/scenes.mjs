// Perceptrons whose counts must be the same wherever they are trained.

const KERNELS = [
  { kernel: "linear", coef0: 0 },
  { kernel: "polynomial", degree: 3, gamma: 0.5 },
  { kernel: "rbf", gamma: 30 },
  { kernel: "laplacian" },
  { kernel: "sigmoid", gamma: 2, coef0: -0.5 },
  { kernel: "distance" },
];

/** Flipped labels keep the run going, so that one different decision would spread. */
const NOISY = { preset: "moons", n: 60, flip: 0.15, epochs: 20 };

/** Many of its scores are exactly zero in exact arithmetic, and tenths leave rounding error in them. */
const GRID = {
  points: [-0.3, 0, 0.3].flatMap((a) => [-0.1, 0, 0.1].map((b) => [a, b])),
  labels: [1, -1, 1, -1, -1, 1, 1, 1, -1],
  epochs: 15,
};

const TRAINING_OPTIONS = [
  NOISY,
  { ...NOISY, bias: true },
  { ...NOISY, order: Array.from({ length: 60 }, (_, i) => (7 * i + 3) % 60) },
  { ...NOISY, shuffle: 5, holdout: 0.25 },
  { ...NOISY, standardize: true, holdout: [0, 1, 17, 40] },
  { ...NOISY, step: 137, shuffle: 2 },
  GRID,
  { ...GRID, tie: "positive" },
  { ...GRID, tie: "negative", bias: true },
  { points: [[170], [150], [185], [160], [190]], labels: [1, -1, -1, 1, -1], standardize: true },
];

export const PERCEPTRONS = KERNELS.flatMap((kernel) => TRAINING_OPTIONS.map((rules) => ({ ...kernel, ...rules })));
