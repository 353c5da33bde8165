/** The formulas under a figure. That of the running half-step lights up, and a picked row fills them in. */

import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import typeset from "../generated/formulas.js";
import type { Example } from "../lib/figure.ts";
import type { Phase } from "../lib/types.ts";
import type { View } from "./view.ts";

/** A formula from `formulas.json`, with its blanks filled in turn. The values are the core's numbers. */
export function formula(name: keyof typeof typeset, ...values: (string | number)[]): unknown {
  return unsafeHTML(typeset[name].replace(/@/g, () => String(values.shift())));
}

export function card(
  view: View,
  phase: Phase | "always",
  title: string,
  body: unknown[],
  filled: unknown = nothing,
): TemplateResult {
  const isLit = phase === "always" || view.snapshot?.phase === phase;
  return html`<div class="card ${isLit ? "lit" : ""}" data-phase=${phase}>
    <b>${title}</b><div class="math">${body}</div>${filled}</div>`;
}

/** Of more components than this, only the few with the largest shares are listed. */
const MOST_LISTED = 6;
const FEW = 4;

/** Bayes' rule with one row's numbers. It has as many lines at every step, so that the page stays still. */
export function filledExpectation({ x, lead, terms, total }: Example): TemplateResult {
  const [weight, density, , share] = terms[lead] as Example["terms"][number];
  const heads = (["headComponent", "headWeight", "headDensity", "headProduct", "headShare"] as const).map(
    (name) => html`<th scope="col">${formula(name)}</th>`,
  );
  const largest = [...terms].sort((one, other) => Number(other[3]) - Number(one[3])).slice(0, FEW);
  const line = (term: Example["terms"][number], k: number): unknown =>
    terms.length > MOST_LISTED && !largest.includes(term)
      ? nothing
      : html`<tr><th scope="row"><span class="badge" .style=${`background:var(--c${k % 10})`}>${k + 1}</span></th>
          ${term.map((value) => html`<td>${value}</td>`)}</tr>`;
  return html`<div class="filled">
    <div><p>${formula("row", x)}</p><p class="tall">${formula("filledShare", lead + 1, weight, density, total, share)}</p></div>
    <table><tr>${heads}</tr>${terms.map(line)}</table>
  </div>`;
}

/** The row's part in the sums of the component that has most of it. Until the M step, this only keeps its room. */
export function filledMaximization({ x, lead, terms, update }: Example, smoothing = 0): TemplateResult {
  const [count, mean] = update ?? ["", ""];
  const share = terms[lead]?.[3] ?? "";
  const plus = (extra: number): string => (extra ? ` + ${extra}` : "");
  return html`<div class="filled ${update ? "" : "unseen"}"><div>
    <p>${formula("filledCount", lead + 1, share, count)}</p>
    <p class="tall">${formula("filledMean", lead + 1, share, x, plus(smoothing), count + plus(2 * smoothing))}</p>
    <p class="result">${formula("result", mean)}</p></div></div>`;
}

export function hint(words: string): TemplateResult {
  return html`<p class="hint">${words}</p>`;
}
