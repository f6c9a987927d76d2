// The core's calls. Nothing here needs a DOM.

import type {
  Bounds,
  Calibration,
  CrossValidation,
  Eigenfunctions,
  GridScores,
  Margin,
  Model,
  Refutation,
  RegressionTable,
  Scene,
  Spectrum,
  Table,
  TableColumn,
  TableOptions,
} from "../build/wasm.js";
import {
  components,
  computeCalibration,
  computeEigenfunctions,
  crossValidate,
  decide,
  field,
  fit,
  margin,
  predict,
  predictVariance,
  readTable,
  refute,
  searchGrid,
  spectrum,
} from "../build/wasm.js";
import { loadCore } from "./engine/runtime.js";

export type {
  Bounds,
  Calibration,
  CrossValidation,
  Eigenfunctions,
  GridScores,
  Margin,
  Model,
  Refutation,
  RegressionTable,
  Scene,
  Spectrum,
  Table,
  TableColumn,
  TableOptions,
};

/** What every call throws for bad input. */
export interface SceneError extends Error {
  /** The scene key or argument at fault. */
  key: string;
  /** In `formula` or `phi`, the characters at fault: from and to. */
  span?: [number, number];
}

type Rows = readonly ArrayLike<number>[];

/** A scene as it may be written: its lists may be typed arrays, and `poly` means `polynomial`. */
export type SceneInput = Omit<Scene, "kernel" | "points" | "labels" | "targets" | "order" | "holdout"> & {
  kernel?: Scene["kernel"] | "poly";
  points?: Rows;
  labels?: ArrayLike<number>;
  targets?: ArrayLike<number>;
  order?: ArrayLike<number>;
  holdout?: number | ArrayLike<number>;
};

export interface FoldOptions {
  /** A count, or each point's fold index. The default is the scene's `folds`, or else 5. */
  folds?: number | ArrayLike<number>;
}

/** The values to try for each of two hyperparameters. */
export type Grid = Partial<Record<NonNullable<Scene["sweep"]>, ArrayLike<number>>>;

export interface Core {
  /** Trains the scene's learner on its points. */
  fit(scene?: SceneInput): Model;
  /** f at each point. With more than two classes, a row for each point with the f of each binary model. */
  decide<Score extends number | number[] = number>(model: Model, points: Rows): Score[];
  /** The label, class index or value at each point; 0 for a tie between two classes. */
  predict(model: Model, points: Rows): number[];
  /** A Gaussian process's variance of f at each point, without the noise. */
  predictVariance(model: Model, points: Rows): number[];
  /** f at each pixel's centre, row by row from the top. */
  field(model: Model, view: Bounds & { width: number; height: number }): Float32Array;
  /** Mercer's test on up to 1,000 points, or else on the nine of {−1, 0, 1}². */
  spectrum(scene?: SceneInput, points?: Rows): Spectrum;
  /** Points that show K to be no kernel, if the search finds any. */
  refute(scene?: SceneInput): Refutation | null;
  /** The perceptron's convergence bound, if there is a usable margin. */
  margin(scene?: SceneInput): Margin | null;
  /** The first `k` kernel principal components of each training point. */
  components(scene: SceneInput, k: number): number[][];
  /** The `count` leading eigenpairs of the Gram matrix of up to 1,000 training points. */
  computeEigenfunctions(scene: SceneInput, count: number): Eigenfunctions;
  /** The score on each fold of a model trained on the other folds. */
  crossValidate(scene: SceneInput, options?: FoldOptions): CrossValidation;
  /** The cross-validated score of every pair of values of two hyperparameters. */
  searchGrid(scene: SceneInput, grid: Grid, options?: FoldOptions): GridScores;
  /** The ROC curve and Platt's calibration of a two-class model, on its held-out points. */
  computeCalibration(model: Model): Calibration;
  /** Points with real values from the text of a table. */
  readTable(text: string, options: TableOptions & { target: TableColumn }): RegressionTable;
  /** Labelled points from the text of a table. */
  readTable(text: string, options?: TableOptions): Table;
}

export async function load(): Promise<Core> {
  await loadCore();
  return {
    fit,
    decide: decide as Core["decide"],
    predict,
    predictVariance,
    field,
    spectrum,
    refute,
    margin,
    components,
    computeEigenfunctions,
    crossValidate,
    searchGrid,
    computeCalibration,
    readTable,
  };
}
