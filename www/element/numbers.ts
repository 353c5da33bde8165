/** The picture's numbers as a table, for those who cannot see it or want to copy them. */

import { html, nothing } from "lit/html.js";
import { type Language, lookUp } from "../bridge/text.ts";
import type { View } from "./view.ts";

/** Longer lists are images. */
const MOST_NUMBERS = 300;

function written(language: Language, value: unknown, depth = 0): string {
  if (!Array.isArray(value)) return language.number(Number((value as number).toPrecision(6)));
  const parts = value.map((part) => written(language, part, depth + 1)).join(language.marks.separator);
  return depth > 0 ? `(${parts})` : parts;
}

export function numbersTable({ snapshot, language, text }: View): unknown {
  const line = ([name, value]: [string, unknown]): unknown =>
    name in text.facts && [value].flat(3).length <= MOST_NUMBERS
      ? html`<tr><th scope="row">${lookUp(text.facts, name)}</th><td>${written(language, value)}</td></tr>`
      : nothing;
  return html`<table class="numbers" aria-label=${text.numbers}>${Object.entries(snapshot ?? {}).map(line)}</table>`;
}
