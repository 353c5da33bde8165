/** Controls for state that is the workbench's own, and so not in the table of settings. */

import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import type { View } from "../../element/view.ts";

export type Option = [value: string, label: string];

export function select(
  label: string,
  options: Option[],
  current: string,
  pick: (value: string) => void,
): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => pick((event.target as HTMLSelectElement).value)}>
      ${options.map(([value, name]) => html`<option value=${value} .selected=${live(value === current)}>${name}</option>`)}
    </select></label>`;
}

/** An entry that is empty or out of bounds changes nothing. */
export function countField(label: string, current: number, set: (value: number) => void): TemplateResult {
  const change = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.reportValidity()) set(input.valueAsNumber);
  };
  return html`<label class="field"><span>${label}</span>
    <input class="short" type="number" required min="0" .value=${`${current}`} @change=${change}></label>`;
}

/** It takes a point or the language's mark. A field of type `number` would follow the browser's language instead. */
export function numberField(
  { language, text }: View,
  label: string,
  current: number,
  set: (value: number) => void,
): TemplateResult {
  const change = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const typed = input.value.normalize("NFKC").replace("−", "-").replace(language.marks.decimal, ".");
    input.setCustomValidity(typed.trim() && Number.isFinite(Number(typed)) ? "" : text.notNumbers);
    if (input.reportValidity()) set(Number(typed));
  };
  return html`<label class="field"><span>${label}</span>
    <input class="short" .value=${language.number(current)} @change=${change}></label>`;
}

/** Of a very wide table, the first columns and the last, where a label may be. */
export function someOf<T>(columns: T[], most: number): T[] {
  return columns.length > most ? [...columns.slice(0, most - 1), ...columns.slice(-1)] : columns;
}

export function checkbox(label: string, isOn: boolean, set: (isOn: boolean) => void): TemplateResult {
  return html`<label class="check"><input type="checkbox" .checked=${live(isOn)}
    @change=${(event: Event) => set((event.target as HTMLInputElement).checked)}>${label}</label>`;
}
