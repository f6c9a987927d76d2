// The few kinds of control that everything else is made of.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export type Option<T> = [value: T, label: string];

export const getInput = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

/** Buttons side by side, of which one is pressed. `name` is the group's accessible name. */
export function renderSegments<T>(
  name: string,
  options: Option<T>[],
  current: T | undefined,
  onChoose: (value: T) => void,
  lastSegment?: TemplateResult,
): TemplateResult {
  const renderSegment = ([value, label]: Option<T>) =>
    html`<button aria-pressed=${value === current} @click=${() => onChoose(value)}>${label}</button>`;
  return html`<span class="segments" role="group" aria-label=${name}>${options.map(renderSegment)}${lastSegment}</span>`;
}

/** While none of `options` is the current one, it shows `placeholder`. */
export function renderSelect<T>(
  name: string,
  options: Option<T>[],
  current: T | undefined,
  onChoose: (value: T) => void,
  placeholder = "",
): TemplateResult {
  const isChosen = options.some(([value]) => value === current);
  const renderOption = ([value, label]: Option<T>) =>
    html`<option value=${String(value)} .selected=${live(value === current)}>${label}</option>`;
  const onChange = (event: Event) => onChoose(options[(event.target as HTMLSelectElement).selectedIndex - 1][0]);
  return html`<select aria-label=${name} class=${isChosen ? "chosen" : ""} @change=${onChange}>
    <option hidden disabled .selected=${live(!isChosen)}>${placeholder}</option>${options.map(renderOption)}
  </select>`;
}

/** `onCommit` gets the text, so that the core can name what is wrong with it. */
export function renderNumberInput(
  name: string,
  value: number | undefined,
  onCommit: (text: string) => void,
): TemplateResult {
  // The input is narrow, and 1000000000 would be cut off to look like 10000.
  const text =
    value !== undefined && value >= 1e5 && value % 1e4 === 0
      ? value.toExponential().replace("+", "")
      : String(value ?? "");
  const onChange = (event: Event) => {
    onCommit(getInput(event).value);
    // If the number is rejected, or changes nothing, the input returns to the current value.
    getInput(event).value = text;
  };
  return html`<input type="number" step="any" aria-label=${name} .value=${text} @change=${onChange}>`;
}

export function renderCheckbox(
  label: string,
  isChecked: boolean,
  onToggle: (isChecked: boolean) => void,
): TemplateResult {
  const onChange = (event: Event) => onToggle(getInput(event).checked);
  return html`<label class="field"><input type="checkbox" .checked=${live(isChecked)} @change=${onChange}>${label}</label>`;
}

export interface ButtonOptions {
  isEnabled?: boolean;
  /** The accessible name and tooltip, where the label is an icon. */
  name?: string;
  /** "primary" is the one action that a tool asks for; "quiet" has no border. */
  variant?: "primary" | "quiet" | "link";
}

export function renderButton(label: unknown, onClick: () => void, options: ButtonOptions = {}): TemplateResult {
  const { isEnabled = true, name, variant } = options;
  // Not `disabled`, which would move a keyboard user's focus to the body.
  return html`<button class=${variant ?? nothing} aria-disabled=${isEnabled ? nothing : "true"} aria-label=${name ?? nothing}
    title=${name ?? nothing} @click=${() => isEnabled && onClick()}>${label}</button>`;
}

/** A button that reads as part of a sentence. */
export function renderLinkButton(label: string, onClick: () => void): TemplateResult {
  return renderButton(label, onClick, { variant: "link" });
}

export function renderField(label: string, control: unknown): TemplateResult {
  return html`<span class="field"><span class="name">${label}</span>${control}</span>`;
}

/** Content that stays closed until the reader asks for it. */
export function renderDisclosure(summary: string, content: unknown): TemplateResult {
  return html`<details><summary>${summary}</summary><div class="stack">${content}</div></details>`;
}

/** A table that scrolls if it must. The first cell of each row is its heading. */
export function renderTable(name: string, header: unknown[], rows: unknown[][], currentRowIndex = -1): TemplateResult {
  const renderRow = ([heading, ...cells]: unknown[], index: number) =>
    html`<tr aria-current=${index === currentRowIndex}><th scope="row">${heading}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${name}><table aria-label=${name}>
    <thead><tr>${header.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
    <tbody>${rows.map(renderRow)}</tbody>
  </table></div>`;
}
