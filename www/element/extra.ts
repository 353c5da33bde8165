/** The second script, which holds what a plain figure does not need: what passes between the two, and its loading. */

import { type CopiedRows, copyRows, type FlatRows, type Rows } from "../bridge/rows.ts";
import type { Task } from "../bridge/task.ts";
import type { Catalogue } from "../bridge/text.ts";
import * as core from "../generated/figures/core.js";
import type * as api from "../lib/public.ts";
import { isAtHand, load, scriptText, scriptUrl } from "./files.ts";
import { figures } from "./module.ts";
import type { ExportFormat, ExportOptions } from "./public.ts";
import type { Settings } from "./settings.ts";
import type { Figure, Run, Shown, View } from "./view.ts";
import { type FigureData, type TableData, TableWork } from "./work.ts";

/** What the first script lends to the second, which has no `figures` module of its own. */
const lent = {
  Stage: core.Stage,
  speak: core.speak,
  drawTable: (data: TableData, catalogue: Catalogue): Promise<Task<TableWork>> =>
    figures.open(TableWork, [data, catalogue]),
  copyRows: (rows: Rows): Promise<CopiedRows> => figures.start().then(() => copyRows(rows, core)),
  load,
  scriptUrl,
  scriptText,
};

export type Lent = typeof lent;

/** What the second script provides. */
export interface Extra {
  /** Starts the `library` module. */
  api(): Promise<typeof api>;
  /** Finds the best start for each of a figure's runs, on points or on packed digits. It gives up once `isStale`. */
  search(settings: Settings, rows: FlatRows | Uint8Array, isStale: () => boolean): Promise<core.Found[]>;
  workbench: Figure;
  exportFigure(inside: Inside, format: ExportFormat, options?: ExportOptions): Promise<Blob>;
  openDialog(tool: "export" | "embed", inside: Inside): void;
}

/** What the second script may use of an element, to export it or to write its embed. */
export interface Inside {
  view: View;
  shown: Shown;
  /** The share of their usual height that its plots have on screen. */
  stretch: number;
  /** Aborted when the element leaves the page. There is none if it has left already. */
  removed: AbortSignal | undefined;
  /** The data of the run that is shown. */
  data(): Promise<FigureData>;
  /** Opens a copy of that run, which the caller must close. */
  open(): Promise<Run>;
}

const PATH = "mixscope-extra.js";

export const hasExtra = (): boolean => isAtHand(PATH);

export async function loadExtra(): Promise<Extra> {
  return (await load<(first: Lent) => Extra>(PATH))(lent);
}
