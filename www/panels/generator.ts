// The settings of the generated data.

import { html, nothing } from "lit";
import { renderControl } from "../controls/scene-controls.js";
import type { Figure } from "../state/figure.js";
import type { Panel, PanelContent } from "./panel.js";

export class GeneratorPanel implements Panel {
  constructor(private readonly figure: Figure) {}

  getRequests(): [] {
    return [];
  }

  render(): PanelContent {
    const { figure } = this;
    if (figure.scene.points) {
      return {
        body: html`<p>These are your own points. Choose a picture under Data to generate others; Undo brings yours back.</p>`,
      };
    }
    const { classCount } = figure.dataShape;
    const isRegression = classCount === 0;
    const dimensions = html`${renderControl(figure, "dimensions")}
      <p class="aside">Above two features, the rings become nested spheres, and the other presets gain columns of noise.</p>`;
    return {
      body: html`<div class="stack">
          ${renderControl(figure, "n")}${renderControl(figure, "noise")}${isRegression ? nothing : renderControl(figure, "flip")}${renderControl(figure, "seed")}
        </div>
        <p class="aside">Noise jitters the same points, and the seed draws new ones. ${isRegression ? "" : "A flipped label puts a point in the wrong class."}</p>
        ${classCount === 2 ? dimensions : nothing}`,
    };
  }
}
