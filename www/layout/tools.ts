// The Tools list, and how the keys `drawer` and `section` name the open tool.

import { html, type TemplateResult } from "lit";
import { type Question, TOOLS, type ToolName } from "../panels/index.js";
import type { Figure } from "../state/figure.js";
import type { FullScene, SceneChanges } from "../state/scene.js";

export type { ToolName };

const QUESTIONS: Record<Question, string> = {
  data: "Use my data",
  learning: "How does it learn?",
  generalization: "Will it generalize?",
  kernel: "Is it a kernel?",
};

/** The tool that each `drawer` opens without a `section`. */
const DRAWER_TOOLS = { data: "generator", training: "learner", features: "proof" } as const;

export function getOpenTool({ drawer, section }: FullScene): ToolName | undefined {
  return section ?? (drawer && DRAWER_TOOLS[drawer]);
}

/** The changes that open a tool, or with no name close it. */
export function getToolChanges(name?: ToolName): SceneChanges {
  if (name === "generator") return { drawer: "data", section: undefined };
  if (name === "learner") return { drawer: "training", section: undefined };
  return { drawer: undefined, section: name };
}

export function renderToolButtons(
  figure: Figure,
  question: Question,
  openTool: (name: ToolName) => void,
): TemplateResult {
  const current = getOpenTool(figure.scene);
  const names = (Object.keys(TOOLS) as ToolName[]).filter((name) => TOOLS[name].question === question);
  const renderItem = (name: ToolName) => {
    const { label, description } = TOOLS[name];
    const descriptionId = `about-${name}`;
    return html`<li>
      <button aria-describedby=${descriptionId} aria-current=${name === current} @click=${() => openTool(name)}>${label}</button>
      <small id=${descriptionId}>${description}</small>
    </li>`;
  };
  return html`<ul class="tool-buttons" aria-label=${QUESTIONS[question]}>${names.map(renderItem)}</ul>`;
}

export function renderToolList(figure: Figure, openTool: (name: ToolName) => void): TemplateResult {
  const renderGroup = (question: Question) =>
    html`<div><div class="question">${QUESTIONS[question]}</div>${renderToolButtons(figure, question, openTool)}</div>`;
  return html`<div class="tool-list">${(Object.keys(QUESTIONS) as Question[]).map(renderGroup)}</div>`;
}
