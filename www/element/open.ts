/** Finds a figure's data, and opens its run in the worker. */

import { engine, Task } from "../lib/engine.ts";
import type { FigureData } from "../lib/figure.ts";
import { copyRows } from "../lib/rows.ts";
import { builtInPoints, loadDigits } from "./datasets.ts";
import { loadExtra } from "./extra.ts";
import { figureNamed } from "./figures/index.ts";
import { blaming, fetchPoints, linesOf } from "./own-points.ts";
import type { View } from "./view.ts";

type OnProgress = (share: number) => void;

export async function openRun(view: View, onProgress?: OnProgress): Promise<Task> {
  const data = await dataFor(view, onProgress);
  const task = new (figureNamed(view.settings.figure).own?.Task ?? Task)();
  // If this fails there is nothing to close.
  await task.call("openFigure", [view.settings.entries, data]);
  return task;
}

export async function dataFor(
  view: View,
  onProgress: OnProgress = () => {},
): Promise<FigureData & { files?: string[] }> {
  const { settings, element } = view;
  const figure = figureNamed(settings.figure);
  const needs = figure.needs?.(settings);
  if (figure.own) return figure.own.load(view);
  if (needs !== "points") return needs ? loadDigits(needs.digits, needs.count, onProgress) : {};
  const source = (["points", "src"] as const).find((name) => settings.text(name));
  if (!source && !element.rows) return builtInPoints(settings.text("data"));
  // The core checks an author's points.
  await engine();
  if (!source || element.rows) return { rows: copyRows(element.rows ?? []) };
  return blaming(source, () => (source === "src" ? pointsAt : inlinePoints)(settings.text(source)));
}

function inlinePoints(points: string): FigureData {
  // A cell that is not a number stays text, for the message.
  const numberOf = (cell: string): number => (cell && !Number.isNaN(Number(cell)) ? Number(cell) : (cell as never));
  return { rows: copyRows(linesOf(points).map((row) => row.split(",").map(numberOf))) };
}

const fetched = new Map<string, FigureData>();

/** JSON rows, or a table in text. Each address is fetched once, however often its run changes. */
async function pointsAt(url: string): Promise<FigureData> {
  if (!fetched.has(url)) {
    const given = await fetchPoints(url);
    const { rows, columns, notes } =
      given instanceof Blob
        ? (await loadExtra()).api.readTable(await given.text())
        : { rows: given, columns: [], notes: [] };
    // What was left out is news for the page's author, and not for its readers.
    for (const note of notes) console.warn(`${url}: ${note}`);
    fetched.set(url, { rows: copyRows(rows), names: columns });
  }
  return fetched.get(url) as FigureData;
}
