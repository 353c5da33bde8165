/** Above the picture: where a table comes in, and how it was read. */

import { html, nothing } from "lit/html.js";
import { count, lookUp } from "../../bridge/text.ts";
import { text as elementText } from "../../element/text.ts";
import type { View } from "../../element/view.ts";
import type { TableOptions } from "../../lib/types.ts";
import { numberField, type Option, select } from "./fields.ts";
import { names, rows } from "./naming.ts";
import { preview } from "./preview.ts";
import { fitted, MOST_MEASUREMENTS, type Plan, placesOf } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import type { Source } from "./source.ts";
import { type Problem, type State, stateOf } from "./state.ts";
import { text } from "./text.ts";
import { progressBars } from "./work.ts";

const MOST_MARKERS = 5;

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
  return html`${progressBars([state.reading, state.choosing, state.fitting])}
    <div class="intake ${marks.join(" ")}">${dropZone(state)}
    ${problem ? problemBox(state, problem) : nothing}
    ${modelBox(state)}
    ${table ? tableBox(state, table.overview, table.source) : nothing}</div>`;
}

/** The window must not keep a workbench alive that has left the page. */
function askBeforeLeaving(workbench: WeakRef<State>): void {
  addEventListener("beforeunload", (event) => {
    const state = workbench.deref();
    const sources = [state?.table?.source, ...(state?.earlier.map(({ source }) => source) ?? [])];
    if (state?.view.element.isConnected && sources.some((own) => own && state.own.get(own.blob) === "unsaved"))
      event.preventDefault();
  });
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
    <p><b>${text.drop}</b><span>${text.privacy}</span></p>
    <button class="main" @click=${browse}>${text.pick}</button>
    <input type="file" multiple hidden @change=${pick}>
    <textarea rows="1" aria-label=${text.paste} placeholder=${text.paste} @paste=${paste}
      @beforeinput=${(event: Event) => event.preventDefault()}></textarea></div>`;
}

function problemBox(state: State, { message, code, source, encodings = [] }: Problem): unknown {
  const retry = html`<button @click=${() => state.view.reload()}>${elementText.retry}</button>`;
  return html`<div class="message problem"><p role="alert">${message} ${code === "worker-failed" ? retry : nothing}</p>
    ${source && encodings.length > 0 ? html`<p class="offers">${encodings.map((option) => encodingButton(state, source, option))}</p>` : nothing}
    ${source ? [sheetMenu(state, source), readingFields(state, source)] : nothing}</div>`;
}

function encodingButton(state: State, source: Source, [encoding, label]: Option): unknown {
  return html`<button @click=${() => state.reread({ ...source, encoding })}>${label}</button>`;
}

function sheetMenu(state: State, source: Source): unknown {
  const { sheets = [], blob, reading } = source;
  if (sheets.length < 2) return nothing;
  const [options, current] = [
    sheets.map(([name], at): Option => [`${at}`, name]),
    sheets.findIndex(([, own]) => own === blob),
  ];
  const anew = { separator: reading.separator, decimal: reading.decimal };
  return select(text.labels.sheet, options, `${current}`, (at) => {
    const wanted = sheets[Number(at)]?.[1] ?? blob;
    const earlier = state.earlier.find((own) => own.source.blob === wanted);
    void (earlier ? state.goBack(earlier) : state.reread({ ...source, blob: wanted, reading: anew }));
  });
}

function modelBox(state: State): unknown {
  const { model, table } = state;
  if (!model) return nothing;
  return html`<p class="message model"><span>${(table?.overview.isScoring ? text.scoring : text.waiting)({ name: model.name })}</span>
    <button @click=${() => state.forgetModel()}>${text.forgetModel}</button></p>`;
}

function tableBox(state: State, overview: Overview, source: Source | undefined): unknown {
  const { rowCount, keptCount, gapCount, columns, plan } = overview;
  const all = rows(rowCount);
  const tally =
    keptCount < rowCount ? text.tally({ rows: all, used: count(keptCount), others: count(rowCount - keptCount) }) : all;
  const gaps = gapCount > 0 ? text.gaps({ number: count(gapCount), count: gapCount }) : "";
  const notes = [...overview.notes];
  const [numeric, chosen] = [
    columns.filter(({ kind }) => kind === "number").length,
    placesOf(plan.kinds, "measurement").length,
  ];
  if (chosen >= MOST_MEASUREMENTS && numeric > MOST_MEASUREMENTS)
    notes.push(text.tooManyColumns({ chosen: count(chosen), numeric: count(numeric), most: count(MOST_MEASUREMENTS) }));
  // Another sheet of the same workbook is in the menu.
  const earlier = state.earlier.filter((own) => !source?.sheets || own.source.sheets !== source.sheets);
  return html`<div class="tally"><p role="status"><b>${source?.name ?? text.givenRows}</b> ${tally}${gaps}</p>
    ${source ? sheetMenu(state, source) : nothing}
    ${earlier.map((own) => html`<button @click=${() => state.goBack(own)}>${text.back({ name: own.source.name })}</button>`)}</div>
    ${preview(state, overview)}
    ${overview.strangers.length > 0 ? html`<p class="message" role="status">${overview.strangers.slice(0, MOST_MARKERS).join(" ")}</p>` : nothing}
    ${markerBox(state, overview)}
    <ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>
    ${source ? html`<details><summary>${text.correct}</summary>${readingFields(state, source, overview)}</details>` : nothing}`;
}

/** One line for each value that may stand for "missing", however many columns have it. */
function markerBox(state: State, { columns, plan }: Overview): unknown {
  const found = fitted(plan)
    .filter((at) => plan.kinds[at] !== "flag")
    .flatMap((at) => columns[at]?.markers.map((marker) => ({ at, ...marker })) ?? []);
  const line = (value: number): unknown => {
    // A marker like −999 is one in any column that ends with it, even if it comes only once there.
    const isEnd = (at: number): boolean => value <= -99 && columns[at]?.range[0] === value;
    const repeated = found.filter((marker) => marker.value === value);
    const single = fitted(plan).filter((at) => isEnd(at) && repeated.every((marker) => marker.at !== at));
    const own = [...repeated, ...single.map((at) => ({ at, count: 1 }))];
    const isMissing = own.every(({ at }) => plan.missing.some((other) => other[0] === at && other[1] === value));
    const toggle = ({ missing }: Plan): Partial<Plan> => ({
      missing: [
        ...missing.filter((other) => other[1] !== value),
        ...(isMissing ? [] : own).map(({ at }): [number, number] => [at, value]),
      ],
    });
    const blanks = {
      value: `${value}`.replace("-", "−"),
      count: count(own.reduce((sum, marker) => sum + marker.count, 0)),
      columns: names(own.map(({ at }) => columns[at]?.name ?? "")),
    };
    return html`<p class="message model"><span>${text.marker[isMissing ? "taken" : "found"](blanks)}</span>
      <button @click=${() => state.changePlan(toggle)}>${text.marker[isMissing ? "undo" : "take"]}</button></p>`;
  };
  return [...new Set(found.map(({ value }) => value))].slice(0, MOST_MARKERS).map(line);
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
    return select(
      text.labels[name],
      [["auto", automatic], ...Object.entries(choices)],
      `${current ?? "auto"}`,
      (value) => read({ [name]: value === "auto" ? undefined : typed(value) }),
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
