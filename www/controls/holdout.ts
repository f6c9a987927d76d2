// The control of `holdout`: a slider, unless the held-out points come from a file.

import { html, nothing, type TemplateResult } from "lit";
import { splitSource } from "../import/source.js";
import type { Figure } from "../state/figure.js";
import { formatCount } from "../text/format.js";
import { renderButton } from "./inputs.js";
import { renderSlider } from "./slider.js";

export function renderHoldoutControl(figure: Figure): TemplateResult | typeof nothing {
  const { holdout } = figure.scene;
  const holdoutFile = figure.isLoaded ? splitSource(figure.scene).holdoutFile : undefined;
  if (holdoutFile === undefined || !Array.isArray(holdout)) return renderSlider(figure, "holdout");
  const removeButton = renderButton("Remove", () => figure.editScene((handle) => handle.removeHoldoutFile()), {
    name: "Remove the held-out file",
    variant: "link",
  });
  return html`<p class="file-name">${formatCount(holdout.length, "point")} held out from ${holdoutFile}.
    ${figure.isKeyEditable("points") ? removeButton : nothing}</p>`;
}
