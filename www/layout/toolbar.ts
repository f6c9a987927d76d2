// The row above the plots: what the scene shows, Watch the trick, the history buttons and Tools.

import { html, nothing, type TemplateResult } from "lit";
import { renderIcon } from "../controls/icons.js";
import { renderButton } from "../controls/inputs.js";
import type { MenuController } from "../controls/menu.js";
import type { RichText } from "../marks/types.js";
import type { Figure } from "../state/figure.js";
import { openTrickDialog } from "../trick/dialog.js";
import { renderRichText } from "./rich-text.js";
import { renderToolList, type ToolName } from "./tools.js";

/** The lift that separates each preset, while its classes neither overlap nor are so few that a line would do. */
const PRESET_LIFTS: Record<string, string> = { rings: "Square", xor: "Multiply" };

function getHeadline(figure: Figure): RichText {
  const { points, preset = "", n = 0, noise = 0, flip, dimensions = 2 } = figure.scene;
  const verb = !points && n >= 50 && n <= 1000 && noise <= 0.05 && !flip && dimensions === 2 && PRESET_LIFTS[preset];
  if (verb) {
    const [blue, orange] = ["blue", "orange"].map((text, tone) => ({ text, tone, isBold: true }));
    return ["No straight line separates ", blue, " from ", orange, `. ${verb} the coordinates, and one does.`];
  }
  return "With a kernel, a learner that knows only straight lines can draw curves.";
}

export function renderHistoryButtons(figure: Figure): TemplateResult {
  const { canUndo, canRedo, canReset } = figure;
  const variant = "quiet";
  const undoAndRedo = [
    renderButton(renderIcon("undo"), () => figure.undo(), { isEnabled: canUndo, name: "Undo", variant }),
    renderButton(renderIcon("redo"), () => figure.redo(), { isEnabled: canRedo, name: "Redo", variant }),
  ];
  // In the toolbar they are invisible until the first change, but keep their room so that nothing shifts.
  return html`<span class="history ${canUndo || canRedo || canReset ? "" : "unused"}">
    ${figure.isKeyEditable("points") ? undoAndRedo : nothing}
    ${renderButton("Reset", () => figure.reset(), { isEnabled: canReset, variant })}
  </span>`;
}

export function renderToolbar(
  figure: Figure,
  menus: MenuController,
  openTool: (name: ToolName) => void,
): TemplateResult | typeof nothing {
  const { controls, hide } = figure.scene;
  if (!figure.isKeyEditable("drawer")) return nothing;
  const toolsMenu = menus.render("tools", {
    label: html`Tools${renderIcon("down")}`,
    renderContent: () => renderToolList(figure, openTool),
  });
  const introduction = html`<p class="headline" ?hidden=${hide?.includes("title")}>${renderRichText(getHeadline(figure), figure.palette)}</p>
    <button class="watch" aria-haspopup="dialog" @click=${() => figure.isLoaded && openTrickDialog(figure.palette)}>${renderIcon("play")}Watch the trick</button>`;
  return html`<div class="toolbar" part="toolbar">
    ${controls === "all" ? introduction : nothing}${renderHistoryButtons(figure)}${toolsMenu}
  </div>`;
}
