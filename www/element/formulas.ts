/** The formulas under a figure. That of the running half-step lights up, and a picked row fills them in. */

import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Example, Phase, Term } from "../generated/figures/types.js";
import typeset from "../generated/formulas.js";
import { ensureMathFont } from "./font.ts";
import type { View } from "./view.ts";

/** A formula from `formulas.json`, with its blanks filled in turn. The values are the core's numbers. */
export function formula(name: keyof typeof typeset, ...values: (string | number)[]): unknown {
  ensureMathFont();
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

export const badge = (k: number): TemplateResult =>
  html`<span class="badge" .style=${`background:var(--c${k % 10})`}>${k + 1}</span>`;

/** Bayes' rule with one row's numbers. It has as many lines at every step, so that the page stays still. */
export function filledExpectation({ x, lead, terms, total }: Example): TemplateResult {
  const { weight, density, share } = lead;
  const heads = (["headComponent", "headWeight", "headDensity", "headProduct", "headShare"] as const).map(
    (name) => html`<th scope="col">${formula(name)}</th>`,
  );
  const line = ({ component: k, weight, density, product, share }: Term): unknown =>
    html`<tr><th scope="row">${badge(k)}</th>
      ${[weight, density, product, share].map((value) => html`<td>${value}</td>`)}</tr>`;
  return html`<div class="filled">
    <div><p>${formula("row", x)}</p><p class="tall">${formula("filledShare", lead.component + 1, weight, density, total, share)}</p></div>
    <table><tr>${heads}</tr>${terms.map(line)}</table>
  </div>`;
}

/** The row's part in the sums of the component that has most of it. Until the M step, this only keeps its room. */
export function filledMaximization({ x, lead, update }: Example, [above, below]: string[] = []): TemplateResult {
  const [count, mean] = update ?? ["", ""];
  const { share } = lead;
  const plus = (extra?: string): string => (extra ? ` + ${extra}` : "");
  return html`<div class="filled ${update ? "" : "unseen"}"><div>
    <p>${formula("filledCount", lead.component + 1, share, count)}</p>
    <p class="tall">${formula("filledMean", lead.component + 1, share, x, plus(above), count + plus(below))}</p>
    <p class="result">${formula("result", mean)}</p></div></div>`;
}

export function hint(words: string): TemplateResult {
  return html`<p class="hint">${words}</p>`;
}
