// Every panel, by the name that `panels` and `section` use. A name in the key table does not compile without its entry.

import type { Figure, PanelName } from "../state/figure.js";
import { BoundPanel } from "./bound.js";
import { BoundaryPanel } from "./boundary/index.js";
import { ComparePanel } from "./compare.js";
import { CostPanel } from "./cost.js";
import { CounterexamplePanel } from "./counterexample.js";
import { GeneratorPanel } from "./generator.js";
import { GramPanel } from "./gram.js";
import { LearnerPanel } from "./learner.js";
import { LiftPanel } from "./lift.js";
import type { Panel } from "./panel.js";
import { PhiPanel } from "./phi.js";
import { PointsPanel } from "./points.js";
import { ProofPanel } from "./proof.js";
import { ConfusionPanel } from "./selection/confusion.js";
import { GridPanel } from "./selection/grid.js";
import { ScoresPanel } from "./selection/scores.js";
import { SweepPanel } from "./selection/sweep.js";
import { WeightsPanel } from "./selection/weights.js";
import { StepsPanel } from "./steps/index.js";
import { TablePanel } from "./table.js";

type MainPanelName = "boundary" | "lift" | "gram";
/** These tools hold only controls. They open by `drawer`, and `panels` cannot name them. */
type SettingsName = "generator" | "learner";
export type ToolName = Exclude<PanelName, MainPanelName> | SettingsName;
export type PanelId = MainPanelName | ToolName;
export type Question = "data" | "learning" | "generalization" | "kernel";

interface PanelEntry {
  type: new (figure: Figure) => Panel;
  label: string;
}

interface ToolEntry extends PanelEntry {
  /** Its group in the Tools list. */
  question: Question;
  description: string;
}

const MAIN_PANELS: Record<MainPanelName, PanelEntry> = {
  boundary: { type: BoundaryPanel, label: "Boundary" },
  lift: { type: LiftPanel, label: "Lift" },
  gram: { type: GramPanel, label: "Gram matrix" },
};

/** In the order of the Tools list. */
export const TOOLS: Record<ToolName, ToolEntry> = {
  generator: {
    type: GeneratorPanel,
    label: "Generated data",
    question: "data",
    description: "More points, noise or features",
  },
  points: {
    type: PointsPanel,
    label: "Your own points",
    question: "data",
    description: "Draw them, or type them in",
  },
  table: {
    type: TablePanel,
    label: "From a table",
    question: "data",
    description: "Open a CSV file, or paste cells",
  },
  learner: {
    type: LearnerPanel,
    label: "Learner",
    question: "learning",
    description: "Perceptron, SVM, ridge and more",
  },
  steps: {
    type: StepsPanel,
    label: "Step through",
    question: "learning",
    description: "The perceptron, one point at a time",
  },
  bound: {
    type: BoundPanel,
    label: "Why it stopped",
    question: "learning",
    description: "The margin limits the mistakes",
  },
  weights: {
    type: WeightsPanel,
    label: "Weights and margin",
    question: "learning",
    description: "w, b and the support vectors",
  },
  confusion: {
    type: ConfusionPanel,
    label: "Held-out test",
    question: "generalization",
    description: "Test it on points that it never saw",
  },
  sweep: {
    type: SweepPanel,
    label: "Sweep",
    question: "generalization",
    description: "The score over one hyperparameter",
  },
  grid: {
    type: GridPanel,
    label: "Grid search",
    question: "generalization",
    description: "Choose C and γ by cross-validation",
  },
  scores: {
    type: ScoresPanel,
    label: "Scores and ROC",
    question: "generalization",
    description: "Thresholds and probabilities",
  },
  compare: {
    type: ComparePanel,
    label: "Compare",
    question: "generalization",
    description: "Several models side by side",
  },
  proof: {
    type: ProofPanel,
    label: "The proof",
    question: "kernel",
    description: "K(x, y) = φ(x)·φ(y), with numbers",
  },
  cost: {
    type: CostPanel,
    label: "Why the trick pays",
    question: "kernel",
    description: "The size of φ, beside one kernel call",
  },
  phi: {
    type: PhiPanel,
    label: "Check my φ",
    question: "kernel",
    description: "Test a feature map that you type",
  },
  refute: {
    type: CounterexamplePanel,
    label: "Find a counter-example",
    question: "kernel",
    description: "Points that show K is no kernel",
  },
};

const PANELS: Record<PanelId, PanelEntry> = { ...MAIN_PANELS, ...TOOLS };

export function createPanel(id: PanelId, figure: Figure): Panel {
  return new PANELS[id].type(figure);
}

export function getPanelLabel(id: PanelId): string {
  return PANELS[id].label;
}

export function isMainPanel(id: PanelId): id is MainPanelName {
  return id in MAIN_PANELS;
}

export function isPanelName(id: PanelId): id is PanelName {
  return id !== "generator" && id !== "learner";
}
