// The frame of a panel: its heading and menu, its square or its body, its caption and its legend.

import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { renderIcon } from "../controls/icons.js";
import type { MenuController } from "../controls/menu.js";
import { getPanelLabel, type PanelId } from "../panels/index.js";
import type { Panel, PanelContent } from "../panels/panel.js";
import type { Figure } from "../state/figure.js";
import { renderLegend, renderRichText } from "./rich-text.js";

export type VisibleContent = PanelContent & { isTitleHidden: boolean; title: string };

/** The panel's content without what the scene hides. */
export function getVisibleContent({ scene }: Figure, id: PanelId, panel: Panel): VisibleContent {
  const hidden: readonly string[] = scene.hide ?? [];
  const content = panel.render();
  const isTitleHidden = hidden.includes("title");
  return {
    ...content,
    ...(hidden.includes("status") && { status: undefined }),
    ...(hidden.includes("caption") && { caption: undefined, actions: undefined }),
    isTitleHidden,
    title: (!isTitleHidden && content.title) || getPanelLabel(id),
    legend: hidden.includes("legend") ? [] : content.legend?.filter(({ layer }) => !layer || !hidden.includes(layer)),
  };
}

export interface FrameOptions {
  /** Buttons at the end of the heading, where the panel is in the rail. */
  railButtons?: TemplateResult;
  /** Makes this panel the large one, where it is a thumbnail on a narrow screen. */
  onEnlarge?(): void;
}

export function renderPanelFrame(
  figure: Figure,
  menus: MenuController,
  id: PanelId,
  panel: Panel,
  { railButtons, onEnlarge }: FrameOptions = {},
): TemplateResult {
  const { title, isTitleHidden, body, toggle, menu, overlay, status, caption, actions, legend, isLegendInBody } =
    getVisibleContent(figure, id, panel);
  const isSquare = body === undefined;
  const isInteractive = figure.scene.controls !== "none";
  const menuButton =
    menu && menu !== nothing && isInteractive
      ? menus.render(id, { label: renderIcon("more"), name: `${getPanelLabel(id)} options`, renderContent: () => menu })
      : nothing;
  const showsTitle = !isTitleHidden || railButtons;
  const hasHeading = showsTitle || isInteractive;
  const heading = html`<div class="panel-heading">
    <span class="panel-title" part="title" title=${showsTitle ? title : nothing}>${showsTitle ? title : nothing}</span>
    ${toggle}${menuButton}${railButtons}
  </div>`;
  const statusText = status
    ? html`<span class="status" part="status">${renderRichText(status, figure.palette)}</span>`
    : nothing;
  const captionText =
    status === undefined && caption === undefined && !actions
      ? nothing
      : html`<p class="caption" part="caption">${statusText} ${renderRichText(caption, figure.palette)} ${actions}</p>`;
  const isShown = (part: "caption" | "status" | "legend") => isSquare && !figure.scene.hide?.includes(part);
  const footerClasses = {
    "has-caption": isShown("caption") || (id === "boundary" && isShown("status")),
    "has-legend": id === "boundary" && isShown("legend"),
  };
  const enlargeButton = onEnlarge
    ? html`<button class="enlarge" aria-label="Enlarge: ${title}" @click=${onEnlarge}></button>`
    : nothing;
  return html`<div class="panel ${isSquare ? "square-panel" : "tool-panel"} ${onEnlarge ? "thumbnail" : ""}" data-panel=${id}
      part="panel panel-${id}" role="group" aria-label=${getPanelLabel(id)} tabindex="-1">
    ${hasHeading ? heading : nothing}
    ${isSquare ? html`<div class="square">${panel.plot?.root}${overlay}</div>` : html`<div class="panel-body">${body}</div>`}
    <div class="panel-footer ${classMap(footerClasses)}">${renderLegend(isLegendInBody ? [] : legend)}${captionText}</div>${enlargeButton}
  </div>`;
}
