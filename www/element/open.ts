/** Finds a figure's data, and opens its run in the worker. */

import { copyRows } from "../bridge/rows.ts";
import { type Line, Task, THIS_THREAD } from "../bridge/task.ts";
import * as core from "../generated/figures/core.js";
import { builtInPoints, loadDigits } from "./datasets.ts";
import { loadExtra } from "./extra.ts";
import { counted } from "./files.ts";
import { figures } from "./module.ts";
import { blaming, fetchPoints, linesOf } from "./own-points.ts";
import { isPrinting } from "./printing.ts";
import type { Settings } from "./settings.ts";
import type { Run, View } from "./view.ts";
import { type FigureData, FigureWork } from "./work.ts";

type OnProgress = (share: number) => void;

/** A run that is first needed for paper is worked on this thread, and until that is printed without a pause. */
const FOR_PRINT: Line = {
  ...THIS_THREAD,
  call: (action) => (isPrinting() ? Promise.resolve(action()) : THIS_THREAD.call(action)),
};

export async function openRun(view: View, onProgress?: OnProgress, isStale = (): boolean => false): Promise<Run> {
  if (view.figure.open) return view.figure.open(view);
  const [{ figure, values }, { catalogue }] = [view.settings, view.language];
  const data = { ...(await dataFor(view, onProgress)) };
  if (asksForSearch(view.settings)) data.found = await counted(search(view, data, isStale));
  const open = (): FigureWork => new FigureWork(figure as core.FigureName, values, data, catalogue);
  const task = isPrinting()
    ? await figures.start().then(() => Task.of<FigureWork>(FOR_PRINT, open))
    : await figures.open(FigureWork, [figure as core.FigureName, values, data, catalogue]);
  return {
    advance: () => task.call((work) => work.advance()),
    async show(step, { values }) {
      const [frame, shown, facts] = await task.call((work) => work.show(step, values));
      return { ...shown, frame, facts: { ...shown.facts, ...facts } };
    },
    act: (gesture, { values }) => task.call((work) => work.act(gesture, values)),
    close: () => task.close(),
  };
}

/** A start that is given is the only one. */
const asksForSearch = (settings: Settings): boolean =>
  settings.setting("starts").refits === true &&
  settings.number("starts") > 1 &&
  !(["means", "deviations", "weights"] as const).some((name) => settings.text(name));

/** The search is the library's, in the second script. Only the figure knows its points, which it may have made. */
async function search({ settings, language }: View, data: FigureData, isStale: () => boolean): Promise<core.Found[]> {
  const extra = await loadExtra();
  if (data.digits) return extra.search(settings, data.digits, isStale);
  const plain = await figures.open(FigureWork, [
    settings.figure as core.FigureName,
    settings.values,
    data,
    language.catalogue,
  ]);
  const [values = [], columnCount = 1] = (await plain.call((work) => work.points()).finally(() => plain.close())) ?? [];
  return extra.search(settings, { values, columnCount }, isStale);
}

export async function dataFor(
  { figure, settings, element, text }: View,
  onProgress: OnProgress = () => {},
): Promise<FigureData> {
  const needs = figure.needs?.(settings);
  if (needs !== "points") return needs ? loadDigits(needs.digits, needs.count, onProgress) : {};
  const source = (["points", "src"] as const).find((name) => settings.text(name));
  if (!source && !element.rows) return builtInPoints(settings.text("data"), text.columns);
  // The core checks an author's points.
  await figures.start();
  if (!source || element.rows) return { rows: copyRows(element.rows ?? [], core) };
  return blaming(source, () => (source === "src" ? pointsAt : inlinePoints)(settings.text(source)));
}

function inlinePoints(points: string): FigureData {
  // A cell that is not a number stays text, for the message.
  const numberOf = (cell: string): number => (cell && !Number.isNaN(Number(cell)) ? Number(cell) : (cell as never));
  const rows = linesOf(points).map((row) => row.split(",").map(numberOf));
  // One row cannot be fitted, so a plain list of numbers is a column.
  return { rows: copyRows(rows.length === 1 ? rows.flat() : rows, core) };
}

const fetched = new Map<string, FigureData>();

/** JSON rows, or a table in text. Each address is fetched once, however often its run changes. */
async function pointsAt(url: string): Promise<FigureData> {
  if (!fetched.has(url)) {
    const given = await counted(fetchPoints(url));
    const { rows, columns, notes } =
      given instanceof Blob
        ? (await (await loadExtra()).api()).readTable(await given.text())
        : { rows: given, columns: [], notes: [] };
    // What was left out is news for the page's author, and not for its readers.
    for (const note of notes) console.warn(`${url}: ${note}`);
    fetched.set(url, { rows: copyRows(rows, core), names: columns });
  }
  return fetched.get(url) as FigureData;
}
