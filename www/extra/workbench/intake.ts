/** Above the picture: where a table comes in, and how it was read. */

import { html, nothing } from "lit/html.js";
import type { View } from "../../element/view.ts";
import { markerBox } from "./markers.ts";
import { rows } from "./naming.ts";
import { preview } from "./preview.ts";
import { problemBox, readingFields, sheetMenu } from "./reading.ts";
import { MOST_MEASUREMENTS, placesOf } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import type { Source } from "./source.ts";
import { type State, stateOf } from "./state.ts";
import { messages } from "./text.ts";
import { progressBars } from "./work.ts";

const MOST_SENTENCES = 5;

const listening = new WeakSet<State>();

export function intake(view: View): unknown {
  const state = stateOf(view);
  state.view = view;
  if (!listening.has(state)) {
    acceptDrops(state);
    askBeforeLeaving(new WeakRef(state));
  }
  listening.add(state);
  const { table, problem, fitted } = state;
  // The style sheet hides a picture of another table, and the steps of a model that has no run.
  const marks = [fitted && fitted.table !== table ? "stale" : "", table?.overview.isScoring ? "scoring" : ""];
  return html`${progressBars(view.language, [state.reading, state.choosing, state.fitting])}
    <div class="intake ${marks.join(" ")}">${dropZone(state)}
    ${problem ? problemBox(state, problem) : nothing}
    ${modelBox(state)}
    ${table ? tableBox(state, table.overview, table.source) : nothing}</div>`;
}

/** The window must not keep a workbench alive that has left the page, nor a listener for each. */
const workbenches = new Set<WeakRef<State>>();

function askBeforeLeaving(workbench: WeakRef<State>): void {
  for (const own of workbenches) if (!own.deref()) workbenches.delete(own);
  workbenches.add(workbench);
  addEventListener("beforeunload", askIfUnsaved);
}

function askIfUnsaved(event: Event): void {
  for (const workbench of workbenches) {
    const state = workbench.deref();
    const sources = [state?.table?.source, ...(state?.earlier.map(({ source }) => source) ?? [])];
    if (state?.view.element.isConnected && sources.some((own) => own && state.own.get(own.blob) === "unsaved"))
      event.preventDefault();
  }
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
  const { text } = state;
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
    if (pasted) void state.open(new Blob([pasted]), messages.pasted);
    else openAll(state, event.clipboardData?.files ?? null);
  };
  const browse = (event: Event): void => (event.target as Element).parentElement?.querySelector("input")?.click();
  return html`<div class="drop">
    <p><b>${text.drop}</b><span>${text.privacy}</span></p>
    <button class="main" @click=${browse}>${text.pick}</button>
    <input type="file" multiple hidden @change=${pick}>
    <textarea rows="1" aria-label=${text.paste} placeholder=${text.paste} @paste=${paste}
      @beforeinput=${(event: Event) => event.preventDefault()}></textarea></div>`;
}

function modelBox(state: State): unknown {
  const { model, table, text } = state;
  if (!model) return nothing;
  return html`<p class="message model"><span>${(table?.overview.isScoring ? text.scoring : text.waiting)({ name: model.name })}</span>
    <button @click=${() => state.forgetModel()}>${text.forgetModel}</button></p>`;
}

function tableBox(state: State, overview: Overview, source: Source | undefined): unknown {
  const { rowCount, keptCount, gapCount, columns, plan } = overview;
  const { language, text } = state;
  const count = (number: number): string => language.count(number);
  const all = rows(language, rowCount);
  const tally =
    keptCount < rowCount ? text.tally({ rows: all, used: count(keptCount), others: count(rowCount - keptCount) }) : all;
  const gaps = gapCount > 0 ? text.gaps({ number: count(gapCount), count: gapCount }) : "";
  const notes = overview.notes.map((note) => language.say(note));
  const strangers = overview.strangers.slice(0, MOST_SENTENCES).map((sentence) => language.say(sentence));
  const [numeric, chosen] = [
    columns.filter(({ kind }) => kind === "number").length,
    placesOf(plan.kinds, "measurement").length,
  ];
  if (chosen >= MOST_MEASUREMENTS && numeric > MOST_MEASUREMENTS)
    notes.push(text.tooManyColumns({ chosen: count(chosen), numeric: count(numeric), most: count(MOST_MEASUREMENTS) }));
  // Another sheet of the same workbook is in the menu.
  const earlier = state.earlier.filter((own) => !source?.sheets || own.source.sheets !== source.sheets);
  return html`<div class="tally"><p role="status"><b>${language.say(source?.name ?? messages.givenRows)}</b> ${tally}${gaps}</p>
    ${source ? sheetMenu(state, source) : nothing}
    ${earlier.map((own) => html`<button @click=${() => state.goBack(own)}>${text.back({ name: own.source.name })}</button>`)}</div>
    ${preview(state, overview)}
    ${strangers.length > 0 ? html`<p class="message" role="status">${strangers.join(" ")}</p>` : nothing}
    ${markerBox(state, overview)}
    <ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>
    ${source ? html`<details><summary>${text.correct}</summary>${readingFields(state, source, overview)}</details>` : nothing}`;
}
