/** Below the picture: the components in numbers, and what can be taken away. */

import { html, nothing } from "lit/html.js";
import type { FigureSnapshot, View } from "../../element/view.ts";
import { save } from "../save.ts";
import type { RemoteTable } from "./remote.ts";
import type { Overview } from "./session/session.ts";
import { type State, stateOf } from "./state.ts";
import { text } from "./text.ts";

/** The model's JSON has the rest. */
const MOST_COLUMNS = 40;

export function results(view: View): unknown {
  const state = stateOf(view);
  if (!state.fitted || !view.snapshot) return nothing;
  return [components(state.fitted.overview, view.snapshot), downloads(state, state.fitted.overview)];
}

/** With the digits that its spread makes meaningful, so that 1,000,003 ± 2 is not rounded to a million. */
function written(value: number, spread: number): string {
  const places = 2 - Math.floor(Math.log10(spread || Math.abs(value) || 1));
  if (places > 9 || Math.abs(value) >= 1e15) return value === 0 ? "0" : value.toPrecision(6);
  const digits = Math.max(0, places);
  const rounded = value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return rounded.replace("-", /[1-9]/.test(rounded) ? "−" : "");
}

/** One line for each column and a pair of cells for each component, since columns have the longer names. */
function components({ columns, plan }: Overview, snapshot: FigureSnapshot): unknown {
  const { weights = [], means = [], deviations } = snapshot;
  // For a moment after a fit, the snapshot is still that of the one before.
  if (means[0]?.length !== plan.columns.length) return nothing;
  const span = deviations ? 2 : 1;
  const listed = deviations || plan.columns.length <= MOST_COLUMNS ? plan.columns.slice(0, MOST_COLUMNS) : [];
  const cells = (k: number, place: number): unknown => {
    const [mean = 0, deviation] = [means[k]?.[place], deviations?.[k]?.[place]];
    // One number of places for the whole line, which a collapsed component must not stretch.
    const spreads = deviations?.map((ofComponent) => ofComponent[place] ?? 0) ?? [];
    const spread = Math.max(Math.min(...spreads), Math.max(...spreads) / 100);
    return deviation === undefined
      ? html`<td class="starts">${mean.toFixed(3)}</td>`
      : html`<td class="starts">${written(mean, spread)}</td><td class="spread">${written(deviation, spread)}</td>`;
  };
  const badge = (k: number): unknown =>
    html`<th scope="colgroup" colspan=${span}><span class="badge" .style=${`background:var(--c${k % 10})`}>${k + 1}</span></th>`;
  const kinds = (deviations ? [text.mean, text.deviation] : [text.chance]).map(
    (kind, at) => html`<th scope="col" class=${at === 0 ? "starts" : ""}>${kind}</th>`,
  );
  const line = (at: number, place: number): unknown =>
    html`<tr><th scope="row"><bdi>${columns[at]?.name}</bdi></th>${weights.map((_, k) => cells(k, place))}</tr>`;
  return html`<div class="scroll" role="region" tabindex="0" aria-label=${text.components}><table class="components">
    <tr><th scope="row">${text.component}</th>${weights.map((_, k) => badge(k))}</tr>
    <tr><th scope="row">${text.weight}</th>${weights.map((weight) => html`<td colspan=${span}>${weight.toFixed(3)}</td>`)}</tr>
    ${listed.length > 0 ? html`<tr class="kinds"><td></td>${weights.map(() => kinds)}</tr>` : nothing}
    ${listed.map(line)}</table></div>
    ${listed.length > 0 && listed.length < plan.columns.length ? html`<p class="hint">${text.restInModel}</p>` : nothing}`;
}

function download(table: RemoteTable, ending: string, type: string, content: BlobPart): void {
  const name = `${(table.source?.name ?? "rows").replace(/\.\w+$/, "")}-${ending}`;
  // Safari reads the address some time after the click.
  save(new Blob([content], { type }), name, AbortSignal.timeout(60_000));
}

function downloads(state: State, { plan }: Overview): unknown {
  const button = (label: string, action: (table: RemoteTable) => Promise<void>): unknown =>
    html`<button aria-disabled=${!state.isFitted} @click=${() => state.isFitted && state.attempt(action)}>${label}</button>`;
  const showPython = async (table: RemoteTable): Promise<void> => {
    state.python = state.python ? undefined : await table.task.call((session) => session.python());
  };
  const python = state.isFitted ? state.python : undefined;
  return html`<div class="downloads" role="group" aria-label=${text.takeAway}><span>${text.takeAway}</span>${[
    button(text.csv, async (table) =>
      download(table, "clusters.csv", "text/csv", await table.task.call((session) => session.csv())),
    ),
    button(text.json, async (table) =>
      download(table, "model.json", "application/json", await table.task.call((session) => session.json())),
    ),
    plan.family === "gaussian" ? button(text.python, showPython) : nothing,
    python ? button(text.savePython, async (table) => download(table, "model.py", "text/x-python", python)) : nothing,
  ]}</div>
    ${python ? html`<textarea class="python" readonly rows="16" wrap="off" aria-label=${text.python} .value=${python}></textarea>` : nothing}`;
}
