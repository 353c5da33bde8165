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

/** Bayes' rule with one row's numbers. Of many components, only those with a share are listed. */
export function filledExpectation({ x, lead, terms, total }: Example): TemplateResult {
  const [weight, density, , share] = terms[lead] as Example["terms"][number];
  const heads = (["headWeight", "headDensity", "headProduct", "headShare"] as const).map((name) => formula(name));
  const line = (term: string[], k: number): unknown =>
    terms.length > 6 && k !== lead && Number(term[3]) === 0
      ? nothing
      : html`<tr><th scope="row"><span class="badge" .style=${`background:var(--c${k % 10})`}>${k + 1}</span></th>
          ${term.map((value) => html`<td>${value}</td>`)}</tr>`;
  return html`<div class="filled">
    <div class="math">${formula("row", x)}${formula("filledShare", lead + 1, weight, density, total, share)}</div>
    <table><tr><th scope="col">${formula("headComponent")}</th>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr>${terms.map(line)}</table>
  </div>`;
}

/** The row's part in the sums of the component that has most of it. */
export function filledMaximization(
  { x, lead, terms, update }: Example,
  denominator?: (count: string) => string,
): unknown {
  if (!update) return nothing;
  const [count, mean] = update;
  const share = terms[lead]?.[3] ?? "";
  return html`<div class="filled math">${formula("filledCount", lead + 1, share, count)}
    <span>${formula("filledMean", lead + 1, share, x, denominator?.(count) ?? count)} ${formula("result", mean)}</span></div>`;
}

export function hint(words: string): TemplateResult {
  return html`<p class="hint">${words}</p>`;
}
