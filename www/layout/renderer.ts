// The figure's shadow DOM: which panels are shown, and where.

import { html, nothing, render, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { renderIcon } from "../controls/icons.js";
import { renderButton } from "../controls/inputs.js";
import { MenuController } from "../controls/menu.js";
import type { ViewRequest } from "../engine/protocol.js";
import type { ImportSource } from "../import/input.js";
import { toPlainText } from "../marks/text.js";
import { ComparisonPanel } from "../panels/comparison.js";
import { createPanel, isMainPanel, isPanelName, type PanelId } from "../panels/index.js";
import type { Panel } from "../panels/panel.js";
import type { TablePanel } from "../panels/table.js";
import type { FigureController } from "../state/controller.js";
import { isDeepEqual } from "../state/equality.js";
import type { PanelName } from "../state/figure.js";
import { renderControlBar } from "./control-bar.js";
import { preserveFocus } from "./focus.js";
import { getSlowTask, renderNotices } from "./notices.js";
import { getVisibleContent, renderPanelFrame } from "./panel-frame.js";
import { exportPicture } from "./picture.js";
import { acceptTransfer, handleKeyDown } from "./shortcuts.js";
import { isLightColor, readPalette } from "./theme.js";
import { renderToolbar } from "./toolbar.js";
import { getOpenTool, getToolChanges, type ToolName } from "./tools.js";

export class FigureRenderer {
  isPrinting = false;
  private readonly root: ShadowRoot;
  private readonly panels: Partial<Record<PanelId, Panel>> = {};
  private comparisonPanel?: ComparisonPanel;
  private readonly menus = new MenuController(() => this.figure.requestUpdate());
  /** The large one of the main panels, on a narrow screen. */
  private enlargedPanel?: PanelName;
  private isSheetExpanded = false;
  private inlineErrorKeys: string[] = [];
  /** The selector of the element that gets the focus after the next render. */
  private pendingFocus?: string;
  private hasUnannouncedChange = false;
  private announcement = "";

  constructor(
    private readonly figure: FigureController,
    private readonly host: HTMLElement,
  ) {
    this.root = host.attachShadow({ mode: "open" });
  }

  getRequests(): ViewRequest[] {
    return this.updateVisiblePanels().flatMap((name) => this.getPanel(name).getRequests());
  }

  render(): void {
    const { figure, root } = this;
    const names = this.updateVisiblePanels();
    if (this.hasUnannouncedChange && !figure.isGestureActive && !figure.results.isPending) {
      const { status, caption } = getVisibleContent(figure, names[0], this.getPanel(names[0]));
      this.announcement = `${toPlainText(status)} ${toPlainText(caption)}`.trim();
      this.hasUnannouncedChange = false;
    }
    this.updateDom();
    // Styles and sizes are read only now, so that the browser lays the page out once.
    if ([this.updatePalette(), this.updateInlineErrorKeys()].includes(true)) this.updateDom();
    for (const name of names) this.getPanel(name).draw?.();
    if (this.pendingFocus) root.querySelector<HTMLElement>(this.pendingFocus)?.focus();
    this.pendingFocus = undefined;
  }

  /** Renders the DOM alone: it reads no style and paints no plot. */
  renderMarkup(): void {
    this.updateVisiblePanels();
    this.updateDom();
  }

  /** Has a screen reader told the result of the reader's last change, once it is final. */
  announceNextResult(): void {
    this.hasUnannouncedChange = true;
  }

  listPlots(): PanelName[] {
    return this.figure.visiblePanels.filter((name) => this.getPanel(name).plot?.root.isConnected);
  }

  async exportPicture(name: PanelName, format: "png" | "svg"): Promise<Blob> {
    const names = this.listPlots();
    const plot = names.includes(name) && this.getPanel(name).plot;
    if (plot) return exportPicture(this.figure, name, this.getPanel(name), plot, format);
    throw Object.assign(new Error(`plot is “${name}”, but the plots on screen are: ${names.join(", ")}.`), {
      key: "plot",
    });
  }

  open(source: ImportSource): Promise<void> {
    return (this.getPanel("table") as TablePanel).open(source);
  }

  private getPanel(id: PanelId): Panel {
    if (id === "boundary" && this.figure.scene.compare?.length) {
      this.comparisonPanel ??= new ComparisonPanel(this.figure);
      return this.comparisonPanel;
    }
    this.panels[id] ??= createPanel(id, this.figure);
    return this.panels[id];
  }

  /** The boundary comes first, so that it is computed first. */
  private updateVisiblePanels(): readonly PanelName[] {
    const { scene, explicitScene } = this.figure;
    // The default panels would show a scene that is none of the compared ones.
    const panels = scene.compare?.length && !explicitScene.panels ? (["boundary"] as const) : scene.panels;
    const tool = getOpenTool(this.figure.scene);
    const names = [
      ...panels.filter((name) => name === "boundary"),
      ...panels,
      ...(tool && isPanelName(tool) ? [tool] : []),
    ];
    this.figure.visiblePanels = [...new Set(names)];
    return this.figure.visiblePanels;
  }

  private updateDom(): void {
    preserveFocus(this.root, () => render(this.renderFigure(), this.root));
  }

  /** Returns whether the palette changed. */
  private updatePalette(): boolean {
    const { theme } = this.figure.scene;
    const isDark = theme === "auto" ? isLightColor(getComputedStyle(this.host).color) : theme === "dark";
    const { classList } = this.root.querySelector(".figure") as Element;
    classList.toggle("dark", isDark && !this.isPrinting);
    classList.toggle("paper", theme !== "auto" || this.isPrinting);
    const palette = readPalette(this.root.querySelector(".probe") as Element);
    if (isDeepEqual(palette, this.figure.palette)) return false;
    this.figure.palette = palette;
    return true;
  }

  /** Returns whether the errors that are visible beside their controls changed. */
  private updateInlineErrorKeys(): boolean {
    const previousKeys = this.inlineErrorKeys;
    const elements = this.figure.errors.length > 0 ? this.root.querySelectorAll<HTMLElement>("[data-error-key]") : [];
    this.inlineErrorKeys = [...elements]
      .filter((element) => element.offsetHeight > 0 && !element.closest("details:not([open])"))
      .map((element) => element.dataset.errorKey ?? "");
    return !isDeepEqual(previousKeys, this.inlineErrorKeys);
  }

  private readonly openTool = (name?: ToolName): void => {
    this.menus.close();
    this.pendingFocus = name ? `[data-panel=${name}]` : "[data-menu=tools] > button";
    this.figure.change(getToolChanges(name), "");
  };

  private renderFigure(): TemplateResult {
    const { figure, menus, openTool } = this;
    const tool = getOpenTool(figure.scene);
    const gridPanels = figure.visiblePanels.filter((name) => figure.scene.panels.includes(name));
    const railTool = gridPanels.some((name) => name === tool) ? undefined : tool;
    const hasRail = railTool !== undefined || this.host.querySelector(":scope > [slot=rail]:not([hidden])") !== null;
    const requestUpdate = () => figure.requestUpdate();
    const onTransfer = (event: DragEvent | ClipboardEvent) => {
      const source = acceptTransfer(figure, event);
      if (source) this.open(source);
    };
    const classes = { "has-rail": hasRail, "sheet-expanded": hasRail && this.isSheetExpanded };
    return html`<div class="figure" part="figure" tabindex="-1" aria-busy=${figure.results.isPending}
        @keydown=${(event: KeyboardEvent) => handleKeyDown(figure, event)} @paste=${onTransfer} @dragover=${onTransfer} @drop=${onTransfer}>
      <span class="probe" @transitionend=${requestUpdate} @animationstart=${requestUpdate}></span>
      <div class="layout ${classMap(classes)}">
        ${renderToolbar(figure, menus, openTool)}
        <div class="workspace">${renderNotices(figure, this.inlineErrorKeys)}${this.renderGrid(gridPanels)}</div>
        <div class="rail" part="rail" ?hidden=${!hasRail}>
          ${this.renderSheetButton()}
          <div class="rail-content"><slot name="rail" @slotchange=${requestUpdate}></slot>${railTool && this.renderRailTool(railTool)}</div>
        </div>
        ${renderControlBar(figure, menus, openTool)}
      </div>
      <slot name="caption" part="figure-caption"></slot>
      <div role="status" class="visually-hidden">${this.announcement}</div>
    </div>`;
  }

  private renderGrid(names: readonly PanelName[]): TemplateResult {
    const { figure } = this;
    const canSwap = names.length > 1 && names.every(isMainPanel) && !figure.scene.compare?.length;
    // A lesson's step is about its last panel.
    const enlargedPanel = names.find((name) => name === this.enlargedPanel) ?? names.at(figure.scene.lesson ? -1 : 0);
    const renderPanel = (name: PanelName) => {
      const enlarge = () => {
        this.enlargedPanel = name;
        figure.requestUpdate();
      };
      const onEnlarge = canSwap && name !== enlargedPanel ? enlarge : undefined;
      return renderPanelFrame(figure, this.menus, name, this.getPanel(name), { onEnlarge });
    };
    const classes = {
      swappable: canSwap,
      single: names.length === 1,
      stale: getSlowTask(figure.results)?.[0] === "training",
    };
    return html`<div class="panels ${classMap(classes)}" part="panels" data-count=${names.length}>
      ${repeat(names, (name) => name, renderPanel)}
    </div>`;
  }

  private renderRailTool(name: ToolName): unknown {
    const closeButton = renderButton(renderIcon("close"), () => this.openTool(), {
      name: "Close the tool",
      variant: "quiet",
    });
    const railButtons = html`${this.figure.isKeyEditable("drawer") ? closeButton : nothing}`;
    return keyed(name, renderPanelFrame(this.figure, this.menus, name, this.getPanel(name), { railButtons }));
  }

  private renderSheetButton(): TemplateResult {
    const toggle = () => {
      this.isSheetExpanded = !this.isSheetExpanded;
      this.figure.requestUpdate();
    };
    return html`<button class="sheet-handle" aria-label="Enlarge the sheet" aria-pressed=${this.isSheetExpanded} @click=${toggle}></button>`;
  }
}
