/** The components in numbers: one line for each column and some cells for each component, since columns have the longer names. */

import { html, nothing } from "lit/html.js";
import type { Language } from "../../bridge/text.ts";
import type { FigureSnapshot } from "../../element/public.ts";
import { cut, percent, written } from "./naming.ts";
import { categoriesOf } from "./session/cleaning.ts";
import { familyAt, fitted } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import { textIn } from "./text.ts";

/** The model's JSON has the rest. */
const MOST_COLUMNS = 40;

export const badge = (k: number): unknown =>
  html`<span class="badge" .style=${`background:var(--c${k % 10})`}>${k + 1}</span>`;

export function components(language: Language, { titles, plan, family }: Overview, snapshot: FigureSnapshot): unknown {
  const text = textIn(language);
  const { weights = [], means = [], deviations = [] } = snapshot;
  const chosen = fitted(plan);
  // For a moment after a fit, the snapshot is still that of the one before.
  if (means[0]?.length !== chosen.length) return nothing;
  const families = chosen.map((_, place) => familyAt(family, place));
  const listed =
    family === "bernoulli" && chosen.length > MOST_COLUMNS ? [] : [...chosen.keys()].slice(0, MOST_COLUMNS);

  const numbers = (k: number, place: number): string[] => {
    const mean = means[k]?.[place] ?? 0;
    if (families[place] === "bernoulli") return [language.number(mean.toFixed(3))];
    if (families[place] === "poisson")
      return [written(language, mean, Math.max(...means.map((own) => own[place] ?? 0)))];
    const [words, chances] = categoriesOf({ ...snapshot, family }, place) ?? [];
    if (words) return [cut(language.say(words[mean] ?? "")), percent(language, chances?.[k]?.[mean] ?? 0)];
    // One number of places for the whole line, which a collapsed component must not stretch.
    const spreads = deviations.map((ofComponent) => ofComponent[place] ?? 0);
    const spread = Math.max(Math.min(...spreads), Math.max(...spreads) / 100);
    return [written(language, mean, spread), written(language, spreads[k] ?? 0, spread)];
  };
  const cells = ([first, second]: string[]): unknown =>
    second === undefined
      ? html`<td colspan="2">${first}</td>`
      : html`<td class="starts">${first}</td><td class="spread">${second}</td>`;
  const line = (place: number): unknown =>
    html`<tr><th scope="row"><bdi>${language.say(titles[chosen[place] as number] ?? "")}</bdi></th>${weights.map((_, k) => cells(numbers(k, place)))}</tr>`;
  const group = ([name, headings]: [string, Record<string, string>]): unknown => {
    const [places, words] = [listed.filter((place) => families[place] === name), Object.values(headings)];
    const heading = words.map(
      (word, at) =>
        html`<th scope="col" colspan=${words.length > 1 ? nothing : 2} class=${at === 0 ? "starts" : ""}>${word}</th>`,
    );
    return places.length > 0
      ? [html`<tr class="kinds"><td></td>${weights.map(() => heading)}</tr>`, places.map(line)]
      : nothing;
  };
  return html`<div class="scroll" role="region" tabindex="0" aria-label=${text.components}><table class="components">
    <tr><th scope="row">${text.component}</th>${weights.map((_, k) => html`<th scope="colgroup" colspan="2">${badge(k)}</th>`)}</tr>
    <tr><th scope="row">${text.weight}</th>${weights.map((weight) => cells([language.number(weight.toFixed(3))]))}</tr>
    ${Object.entries(text.parameters).map(group)}</table></div>
    ${listed.length > 0 && listed.length < chosen.length ? html`<p class="hint">${text.restInModel}</p>` : nothing}`;
}
