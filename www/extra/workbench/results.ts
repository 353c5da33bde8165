/** Below the picture: the components, the rows that they leave in doubt, and what can be taken away. */

import { html, nothing } from "lit/html.js";
import { ENGLISH } from "../../bridge/text.ts";
import type { View } from "../../element/view.ts";
import { save } from "../save.ts";
import { badge, components } from "./components.ts";
import { checkbox } from "./fields.ts";
import { cut, percent, rows } from "./naming.ts";
import type { RemoteTable } from "./remote.ts";
import { RARE, SURE } from "./session/doubt.ts";
import type { Doubts } from "./session/outcome.ts";
import { fitted } from "./session/plan.ts";
import type { Extras } from "./session/rows-file.ts";
import type { Overview } from "./session/session.ts";
import { type State, stateOf } from "./state.ts";

const MOST_COLUMNS = 12;

export function results(view: View): unknown {
  const state = stateOf(view);
  if (!state.fitted || state.fitted.table !== state.table || !view.snapshot) return nothing;
  const { overview, doubts } = state.fitted;
  return [
    components(view.language, overview, view.snapshot),
    doubtsBox(state, overview, doubts),
    downloads(state, overview),
  ];
}

function doubtsBox(
  { language, text }: State,
  { titles, plan, keptCount }: Overview,
  { rowCount, doubtful, misfit, listed }: Doubts,
): unknown {
  if (listed.length === 0) return nothing;
  const blanks = { rows: rows(language, rowCount), doubtful: language.count(doubtful), misfit: language.count(misfit) };
  const shown = fitted(plan).slice(0, MOST_COLUMNS);
  const line = ({ row, verdict, shares, cells }: Doubts["listed"][number]): unknown => {
    const claims = [...shares.entries()].sort((a, b) => b[1] - a[1]).slice(0, verdict === "misfit" ? 0 : 2);
    return html`<tr><th scope="row">${row}</th>
      <td class="text">${verdict === "misfit" ? text.doubts.misfit : claims.map(([k, share]) => html`${badge(k)} ${percent(language, share)} `)}</td>
      ${shown.map((_, place) => html`<td>${Number.isNaN(cells[place]) ? "" : cut(language.say(cells[place] ?? ""))}</td>`)}</tr>`;
  };
  return html`<details class="doubts"><summary>${text.doubts[rowCount < keptCount ? "sample" : "all"](blanks)}</summary>
    <p class="hint">${text.doubts.rule({ sure: percent(language, SURE), rare: language.count(RARE) })}</p>
    <div class="scroll" role="region" tabindex="0" aria-label=${text.doubts.list}><table>
      <tr><th scope="col">${text.doubts.row}</th><th scope="col" class="text">${text.component}</th>
        ${shown.map((at) => html`<th scope="col"><bdi>${language.say(titles[at] ?? "")}</bdi></th>`)}</tr>
      ${listed.map(line)}</table></div></details>`;
}

function download(table: RemoteTable, ending: string, type: string, content: BlobPart): void {
  const name = `${ENGLISH.say(table.source?.name ?? "rows").replace(/\.\w+$/, "")}-${ending}`;
  // Safari reads the address some time after the click.
  save(new Blob([content], { type }), name, AbortSignal.timeout(60_000));
}

function downloads(state: State, { gapCount }: Overview): unknown {
  const { language, text } = state;
  const button = (label: string, action: (table: RemoteTable) => Promise<void>): unknown =>
    html`<button aria-disabled=${!state.isFitted} @click=${() => state.isFitted && state.attempt(action)}>${label}</button>`;
  const extra = (name: keyof Extras): unknown =>
    checkbox(text.extras[name], state.extras[name], (isOn) => Object.assign(state.extras, { [name]: isOn }));
  const saveRows = async (table: RemoteTable): Promise<void> => {
    download(table, "clusters.csv", "text/csv", await table.task.call((session) => session.csv(state.extras)));
    if (table.source && state.own.has(table.source.blob)) state.own.set(table.source.blob, "saved");
  };
  const showPython = async (table: RemoteTable): Promise<void> => {
    state.python = state.python ? undefined : await table.task.call((session) => session.python(language.catalogue));
  };
  const python = state.isFitted ? state.python : undefined;
  return html`<div class="downloads" role="group" aria-label=${text.takeAway}><span>${text.takeAway}</span>${[
    gapCount > 0 ? extra("fill") : nothing,
    extra("mark"),
    button(text.csv, saveRows),
    button(text.json, async (table) =>
      download(table, "model.json", "application/json", await table.task.call((session) => session.json())),
    ),
    button(text.python, showPython),
    python ? button(text.savePython, async (table) => download(table, "model.py", "text/x-python", python)) : nothing,
  ]}</div>
    ${python ? html`<textarea class="python" readonly rows="16" wrap="off" aria-label=${text.python} .value=${python}></textarea>` : nothing}`;
}
