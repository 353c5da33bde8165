/** Above the picture: where a table comes in, and how it was read. */

import { html, nothing } from "lit/html.js";
import { count, lookUp } from "../../bridge/text.ts";
import { text as elementText } from "../../element/text.ts";
import type { View } from "../../element/view.ts";
import type { TableOptions } from "../../lib/types.ts";
import { numberField, type Option, select } from "./fields.ts";
import { rows } from "./naming.ts";
import { preview } from "./preview.ts";
import { MOST_MEGABYTES, type Source } from "./remote.ts";
import { MOST_GAUSSIAN_COLUMNS } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import { type Problem, type State, stateOf } from "./state.ts";
import { text } from "./text.ts";

const listening = new WeakSet<State>();

export function intake(view: View): unknown {
  const state = stateOf(view);
  state.view = view;
  if (!listening.has(state)) acceptDrops(state);
  listening.add(state);
  const { table, problem } = state;
  return html`<div class="intake">${dropZone(state)}
    ${problem ? problemBox(state, problem) : nothing}
    ${modelBox(state)}
    ${table ? tableBox(state, table.overview, table.source) : nothing}</div>`;
}

/** A file may land anywhere on the element. A miss would make the browser leave the page for it. */
function acceptDrops(state: State): void {
  const take = (event: DragEvent): void => {
    if (state.view.element.getAttribute("figure") !== "workbench" || !event.dataTransfer?.types.includes("Files"))
      return;
    event.preventDefault();
    if (event.type === "drop") openAll(state, event.dataTransfer.files);
  };
  state.view.element.addEventListener("dragover", take);
  state.view.element.addEventListener("drop", take);
}

/** Several at once may be a model and the rows to score with it. */
function openAll(state: State, files: FileList | null): void {
  for (const file of files ?? []) void state.open(file, file.name);
}

function dropZone(state: State): unknown {
  const pick = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    openAll(state, input.files);
    // Or choosing the same file again, after correcting it, would do nothing.
    input.value = "";
  };
  const paste = (event: ClipboardEvent): void => {
    event.preventDefault();
    // A spreadsheet also offers a picture of its cells, so text comes first.
    const pasted = event.clipboardData?.getData("text/plain");
    if (pasted) void state.open(new Blob([pasted]), text.pasted);
    else openAll(state, event.clipboardData?.files ?? null);
  };
  const browse = (event: Event): void => (event.target as Element).parentElement?.querySelector("input")?.click();
  return html`<div class="drop">
    <p role="status"><b>${state.reading ?? text.drop}</b><span>${text.privacy({ most: MOST_MEGABYTES })}</span></p>
    <button class="main" @click=${browse}>${text.pick}</button>
    <input type="file" multiple hidden @change=${pick}>
    <textarea rows="1" aria-label=${text.paste} placeholder=${text.paste} @paste=${paste}
      @beforeinput=${(event: Event) => event.preventDefault()}></textarea></div>`;
}

function problemBox(state: State, { message, code, source }: Problem): unknown {
  const retry = html`<button @click=${() => state.view.reload()}>${elementText.retry}</button>`;
  return html`<div class="message problem"><p role="alert">${message} ${code === "worker-failed" ? retry : nothing}</p>
    ${source ? readingFields(state, source) : nothing}</div>`;
}

function modelBox(state: State): unknown {
  const { model, table } = state;
  if (!model) return nothing;
  return html`<p class="message model"><span>${(table?.overview.isScoring ? text.scoring : text.waiting)({ name: model.name })}</span>
    <button @click=${() => state.forgetModel()}>${text.forgetModel}</button></p>`;
}

function tableBox(state: State, overview: Overview, source: Source | undefined): unknown {
  const { rowCount, keptCount, columns, plan } = overview;
  const all = rows(rowCount);
  const tally =
    keptCount < rowCount ? text.tally({ rows: all, used: count(keptCount), others: count(rowCount - keptCount) }) : all;
  const notes = overview.notes.map(({ message }) => message);
  const numeric = columns.filter(({ kind }) => kind === "number").length;
  if (plan.family === "gaussian" && numeric > MOST_GAUSSIAN_COLUMNS) {
    notes.push(
      text.tooManyColumns({
        chosen: count(plan.columns.length),
        numeric: count(numeric),
        most: count(MOST_GAUSSIAN_COLUMNS),
      }),
    );
  }
  return html`<p class="tally" role="status"><b>${source?.name ?? text.givenRows}</b> ${tally}</p>
    ${preview(state, overview)}
    <ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>
    ${source ? html`<details><summary>${text.correct}</summary>${readingFields(state, source, overview)}</details>` : nothing}`;
}

/** Each menu's first choice leaves it to the reader, and says what the reader found. */
function readingFields(state: State, source: Source, found?: Overview): unknown {
  const read = (changes: TableOptions): unknown =>
    state.reread({ ...source, reading: { ...source.reading, ...changes } });
  const menu = (name: "separator" | "decimal" | "header"): unknown => {
    const [choices, current] = [text.readings[name], source.reading[name]];
    const choice = current === undefined && lookUp(choices, `${found?.[name]}`);
    const automatic = choice ? text.found({ choice }) : text.automatic;
    const typed = (value: string): unknown => (name === "header" ? value === "true" : value);
    return select(text.labels[name], [["", automatic], ...Object.entries(choices)], `${current ?? ""}`, (value) =>
      read({ [name]: value ? typed(value) : undefined }),
    );
  };
  const encodings: Option[] = Object.entries(text.encodings);
  return html`<div class="settings">${[
    menu("separator"),
    menu("decimal"),
    menu("header"),
    numberField(text.labels.skip, source.reading.skip ?? 0, true, (skip) => read({ skip })),
    select(text.labels.encoding, encodings, source.encoding ?? "", (encoding) =>
      state.reread({ ...source, encoding: encoding || undefined }),
    ),
  ]}</div>`;
}
