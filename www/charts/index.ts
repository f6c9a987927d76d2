// The chart of every panel that can be drawn without a DOM.

import type { PanelName } from "../state/figure.js";
import { boundaryChart } from "./boundary/index.js";
import type { Chart } from "./chart.js";
import { costChart } from "./cost.js";
import { gramChart } from "./gram/index.js";
import { gridChart } from "./grid.js";
import { liftChart } from "./lift/index.js";
import { scoresChart } from "./scores.js";
import { stepsChart } from "./steps.js";
import { sweepChart } from "./sweep.js";
import { weightsChart } from "./weights.js";

export const CHARTS: Partial<Record<PanelName, Chart>> = {
  boundary: boundaryChart,
  lift: liftChart,
  gram: gramChart,
  cost: costChart,
  steps: stepsChart,
  weights: weightsChart,
  scores: scoresChart,
  sweep: sweepChart,
  grid: gridChart,
};
