/** The first rows as they were understood, under a tick box for each column of numbers. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { count } from "../../bridge/text.ts";
import { someOf } from "./fields.ts";
import { cut } from "./naming.ts";
import type { Overview } from "./session/session.ts";
import type { State } from "./state.ts";
import { text } from "./text.ts";

/** Past this many the columns are pixels or the like, which few people tick one by one. */
const MOST_COLUMNS = 60;

export function preview(state: State, { columns, firstRows: rows, plan, isScoring }: Overview): unknown {
  const shown = someOf([...columns.entries()], state.showsAllColumns ? Infinity : MOST_COLUMNS);
  const showAll = (): void => {
    state.showsAllColumns = true;
    state.view.render();
  };
  const style = (at: number): string => `${columns[at]?.kind} ${plan.columns.includes(at) ? "chosen" : ""}`;
  const heading = ([at, { name, kind }]: (typeof shown)[number]): unknown => {
    const toggle = (event: Event): void => {
      const added = (event.target as HTMLInputElement).checked ? [at] : [];
      void state.changePlan((now) => ({
        columns: [...now.columns.filter((other) => other !== at), ...added].sort((a, b) => a - b),
        family: null,
      }));
    };
    const box = html`<input type="checkbox" .checked=${live(plan.columns.includes(at))} ?disabled=${isScoring} @change=${toggle}>`;
    return html`<th scope="col" class=${style(at)} title=${name}>${
      kind === "number" || kind === "index" ? html`<label>${box}<bdi>${name}</bdi></label>` : html`<bdi>${name}</bdi>`
    }</th>`;
  };
  const row = ({ line, isKept, cells }: Overview["firstRows"][number]): unknown =>
    html`<tr class=${isKept ? "" : "left-out"}><th scope="row">${line}</th>
      ${shown.map(([at]) => html`<td class=${style(at)}>${cut(`${cells[at]}`)}</td>`)}</tr>`;
  return html`<div class="scroll" role="region" tabindex="0" aria-label=${text.preview}><table class="preview">
    <thead><tr><th scope="col">${text.line}</th>${shown.map(heading)}</tr></thead><tbody>${rows.map(row)}</tbody></table></div>
    ${shown.length < columns.length ? html`<p class="more">${text.someColumns({ first: shown.length - 1, all: count(columns.length) })}<button @click=${showAll}>${text.showAll}</button></p>` : nothing}`;
}
