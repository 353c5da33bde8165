/** The first rows as they were understood, under each column's name and kind. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { someOf } from "./fields.ts";
import { cut } from "./naming.ts";
import { type Kind, kindsFor } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import type { State } from "./state.ts";

/** Past this many the columns are pixels or the like, which few people set one by one. */
const MOST_COLUMNS = 60;

export function preview(state: State, { columns, titles, firstRows: rows, plan, isScoring }: Overview): unknown {
  const { language, text } = state;
  const shown = someOf([...columns.entries()], state.showsAllColumns ? Infinity : MOST_COLUMNS);
  const showAll = (): void => {
    state.showsAllColumns = true;
    state.view.render();
  };
  const style = (at: number): string => `${columns[at]?.kind} ${plan.kinds[at] === "ignored" ? "" : "chosen"}`;
  const heading = ([at, column]: (typeof shown)[number]): unknown => {
    const name = language.say(titles[at] ?? "");
    const change = (event: Event): void => {
      const kind = (event.target as HTMLSelectElement).value as Kind;
      // There is only one weight.
      const other = (old: Kind): Kind => (old === "weight" && kind === "weight" ? "ignored" : old);
      void state.changePlan(({ kinds }) => ({ kinds: kinds.map((old, own) => (own === at ? kind : other(old))) }));
    };
    const option = (kind: Kind): unknown =>
      html`<option value=${kind} .selected=${live(kind === plan.kinds[at])}>${text.kinds[kind]}</option>`;
    return html`<th scope="col" class=${style(at)} title=${name}><bdi>${name}</bdi>
      <select aria-label=${text.kindOf({ name })} ?disabled=${isScoring} @change=${change}>${kindsFor(column).map(option)}</select></th>`;
  };
  const row = ({ line, isKept, cells }: Overview["firstRows"][number]): unknown =>
    html`<tr class=${isKept ? "" : "left-out"}><th scope="row">${line}</th>
      ${shown.map(([at]) => html`<td class=${style(at)}>${cut(language.say(cells[at] ?? ""))}</td>`)}</tr>`;
  return html`<div class="scroll" role="region" tabindex="0" aria-label=${text.preview}><table class="preview">
    <thead><tr><th scope="col">${text.line}</th>${shown.map(heading)}</tr></thead><tbody>${rows.map(row)}</tbody></table></div>
    ${shown.length < columns.length ? html`<p class="more">${text.someColumns({ first: shown.length - 1, all: language.count(columns.length) })}<button @click=${showAll}>${text.showAll}</button></p>` : nothing}`;
}
