// The lift: the points in a feature space, where the boundary is straight.

import { html, nothing } from "lit";
import { KEYS } from "../../build/catalog.js";
import { getChartData } from "../charts/chart.js";
import { formatFeature, getCurrentShading } from "../charts/lift/features.js";
import { liftChart } from "../charts/lift/index.js";
import type { LiftLayers } from "../charts/lift/layers.js";
import { describeVariance } from "../charts/lift/space-text.js";
import { type Option, renderField, renderLinkButton, renderSegments, renderSelect } from "../controls/inputs.js";
import { renderControl, renderMathInput } from "../controls/scene-controls.js";
import type { ViewRequest } from "../engine/protocol.js";
import { ARROW_DIRECTIONS } from "../interactions/arrow-keys.js";
import { buildHighlightMark, findNearestPoint } from "../marks/points.js";
import { toPlainText } from "../marks/text.js";
import { PlotCanvas } from "../plot/plot-canvas.js";
import type { Figure } from "../state/figure.js";
import type { FullScene } from "../state/scene.js";
import { formatPercent } from "../text/format.js";
import { LiftLineController } from "./lift-line.js";
import type { Panel, PanelContent } from "./panel.js";

const LIFT_OPTIONS: Option<FullScene["lift"]>[] = [
  ["features", "a 2-D lift"],
  ["space", "the hyperplane in 3-D"],
  ["surface", "f as a landscape"],
  ["phi", "your own φ"],
  ["pca", "kernel PCA in 2-D"],
  ["components", "kernel PCA in 3-D"],
];
const DEGREES_PER_PIXEL = 0.5;
const DEGREES_PER_KEY_PRESS = 6;

/** The φ that the lift starts with: the paraboloid, or for one feature the parabola. */
export function getExamplePhi({ results }: Figure): string {
  return results.plotted.summary?.featureCount === 1 ? "(x1, x1^2)" : "(x1, x2, x1^2 + x2^2)";
}

export class LiftPanel implements Panel {
  readonly plot: PlotCanvas<LiftLayers>;
  private readonly line: LiftLineController;
  /** Takes the arrow keys while the view can be rotated. */
  private readonly rotator = document.createElement("div");

  constructor(private readonly figure: Figure) {
    this.line = new LiftLineController(figure);
    this.plot = new PlotCanvas(figure, {
      part: "lift",
      pointer: {
        onHover: (position) => this.onHover(position),
        onPress: (position, isTouch) => this.onPress(position, isTouch),
        onRelease: () => figure.endGesture(),
      },
    });
    const { rotator } = this;
    Object.assign(rotator, {
      className: "rotator",
      tabIndex: 0,
      role: "application",
      ariaLabel: "The lift in 3-D. Arrow keys rotate it.",
    });
    rotator.onkeydown = (event) => {
      const direction = ARROW_DIRECTIONS[event.key];
      if (!direction) return;
      event.preventDefault();
      this.rotate(figure.scene.camera, DEGREES_PER_KEY_PRESS * direction[0], DEGREES_PER_KEY_PRESS * direction[1]);
    };
    this.plot.root.append(this.line.handle, rotator);
  }

  getRequests(): ViewRequest[] {
    return liftChart.getRequests(this.figure.scene, this.figure.palette, this.plot.pixelSize);
  }

  render(): PanelContent {
    const { figure } = this;
    const { lift, space } = figure.views;
    const placeholder = lift || space ? "" : figure.results.getPlaceholderText("space");
    return {
      ...liftChart.getText(getChartData(figure)),
      overlay: placeholder ? html`<p class="plot-message">${placeholder}</p>` : nothing,
      toggle: figure.isKeyEditable("lift") ? this.renderToggle() : undefined,
      menu: this.renderMenu(),
      actions: this.renderActions(),
    };
  }

  draw(): void {
    const { figure, plot } = this;
    const data = getChartData(figure);
    const { scene, views, model } = data;
    const { title, caption = figure.results.getPlaceholderText("space") } = liftChart.getText(data);
    // The shading follows every model, so the rings are repainted with it and not on each frame of a drag.
    const modelDependency = views.shading ? model?.points : model;
    const dependencies = [views.lift, views.shading, views.space, modelDependency, scene.morph, ...scene.camera];
    plot.draw(`${title}. ${toPlainText(caption)}`, dependencies, (size) => liftChart.buildLayers(data, size));
    plot.setOverlay([buildHighlightMark(plot.layers?.positions ?? [], figure.hoveredIndices, figure.palette)]);
    this.line.update(plot.layers?.line);
    this.rotator.toggleAttribute("hidden", views.space?.axisCount !== 3 || !figure.isKeyEditable("camera"));
  }

  private onHover(position?: number[]): void {
    const { figure, plot, line } = this;
    const isOnLine = position !== undefined && (plot.isDragging || line.isHit(position));
    line.setPointedAt(isOnLine && this.rotator.hidden === true);
    plot.root.classList.toggle("on-line", isOnLine);
    figure.setHoveredIndices([
      position && !plot.isDragging ? findNearestPoint(plot.layers?.positions ?? [], position, 9) : undefined,
    ]);
  }

  private onPress([x, y]: number[], isTouch: boolean): ((position: number[]) => void) | undefined {
    if (this.line.isHit([x, y], isTouch)) return (position) => this.line.moveTo(position);
    if (this.rotator.hidden) return undefined;
    const start = this.figure.scene.camera;
    return (position) =>
      this.rotate(start, DEGREES_PER_PIXEL * (position[0] - x), DEGREES_PER_PIXEL * (position[1] - y));
  }

  private rotate([yaw, pitch]: readonly number[], yawChange: number, pitchChange: number): void {
    const angles = [(yaw + yawChange) % 360, Math.max(-90, Math.min(pitch + pitchChange, 90))];
    this.figure.change({ camera: angles.map((angle) => Math.round(angle * 10) / 10) }, "");
  }

  private renderToggle() {
    const { figure } = this;
    const { lift } = figure.scene;
    const isThreeDimensional = figure.views.space
      ? figure.views.space.axisCount === 3
      : !["features", "pca"].includes(lift);
    const [flat, solid] =
      lift === "pca" || lift === "components" ? (["pca", "components"] as const) : ([undefined, "space"] as const);
    const options: Option<boolean>[] = [
      [false, "2-D"],
      [true, "3-D"],
    ];
    return renderSegments("Lift", options, isThreeDimensional, (isSolid) =>
      figure.change({ lift: isSolid ? solid : flat }),
    );
  }

  private renderActions() {
    const { figure } = this;
    const { lift } = figure.views;
    if (lift && figure.scene.line !== undefined && figure.isKeyEditable("line")) {
      return renderLinkButton("Best line", () => {
        figure.change({ line: undefined });
        this.line.handle.focus();
      });
    }
    if (lift?.productAccuracy === undefined || !figure.isKeyEditable("features")) return nothing;
    return renderLinkButton("Use x₁x₂", () => {
      figure.change({ features: ["x1", "x1*x2"] });
      this.line.handle.focus();
    });
  }

  private renderMenu() {
    const { figure } = this;
    const { scene, views } = figure;
    const chooseLift = (lift: FullScene["lift"]) =>
      figure.change(lift === "phi" && !scene.phi ? { lift, phi: getExamplePhi(figure) } : { lift });
    const canChooseFeatures = figure.isKeyEditable("features") && views.lift?.parabola.length === 0;
    return html`
      ${figure.isKeyEditable("lift") ? renderField("Show", renderSelect("What the lift shows", LIFT_OPTIONS, scene.lift, chooseLift)) : nothing}
      ${canChooseFeatures ? renderField("Axes", [this.renderFeatureSelect(0), this.renderFeatureSelect(1)]) : nothing}
      ${scene.lift === "phi" && figure.isKeyEditable("phi") ? renderMathInput(figure, "phi", "The lift's φ(x)", getExamplePhi(figure)) : nothing}
      ${views.space?.axisCount === 3 ? renderControl(figure, "morph") : nothing}
      <p class="aside">${this.describeMethod()}</p>`;
  }

  private renderFeatureSelect(axis: number) {
    const { figure } = this;
    const { features } = figure.scene;
    const options = (KEYS.features.words ?? []).map((name): Option<string> => [name, formatFeature(name)]);
    return renderSelect(`${["Horizontal", "Vertical"][axis]} feature`, options, features[axis], (name) => {
      // Choosing the other axis's feature swaps the two.
      const pair = [name, features[1 - axis] === name ? features[axis] : features[1 - axis]];
      figure.change({ features: (axis ? pair.reverse() : pair).join() });
    });
  }

  private describeMethod(): string {
    const { lift, space } = this.figure.views;
    if (lift) {
      const accuracy = getCurrentShading(getChartData(this.figure))?.accuracy;
      const method =
        lift.parabola.length > 0
          ? "Between two points of the parabola, the shading is the mean of their f."
          : "The shading is the mean of the model's f over the points that lift to each position. Terms that change sign among them drop out.";
      return `${method}${accuracy === undefined ? "" : ` Its sign gets ${formatPercent(accuracy)} correct.`} The dashed line is a separate classifier.`;
    }
    if (space?.layout === "hyperplane")
      return `Height is f(x) / ‖w‖, on a scale of its own. The side axes are principal components at right angles to w. ${describeVariance(space)}`;
    if (space?.layout === "side" || space?.layout === "fit")
      return "The lift to (x₁², x₂²) needs two classes and at most two features, so this view takes its place.";
    return space?.axisCount === 3 ? "Drag the picture, or use the arrow keys, to rotate it." : "";
  }
}
