/** The second script, which holds what a plain figure does not need: what passes between the two, and its loading. */

import type { Task } from "../lib/engine.ts";
import type { FigureData } from "../lib/figure.ts";
import type * as api from "../lib/public.ts";
import { runScript } from "./files.ts";
import type { Figure, View } from "./view.ts";

/** What the second script provides. */
export interface Extra {
  api: typeof api;
  figures: Record<string, Figure>;
  exportFigure(inside: Inside, format: ExportFormat, options?: ExportOptions): Promise<Blob>;
  openDialog(tool: "export" | "embed", inside: Inside): void;
}

/** What the second script may use of an element, to export it or to write its embed. */
export interface Inside {
  view: View;
  /** The frame that is shown. */
  frame: Uint8Array;
  /** Aborted when the element leaves the page. There is none if it has left already. */
  removed: AbortSignal | undefined;
  /** The data of the run that is shown, and the names of the packed files that it came from. */
  data(): Promise<FigureData & { files?: string[] }>;
  /** Opens a copy of that run, which the caller must close. */
  open(): Promise<Task>;
  /** A packed file's bytes, and the first script's address and text. */
  loadData(name: string): Promise<Uint8Array>;
  scriptUrl: string;
  scriptText(): string;
}

export type ExportFormat = "png" | "svg" | "gif" | "zip";

export interface Size {
  /** In pixels. */
  width?: number | undefined;
  /** With a height, the panels are rearranged to fill it. Without, the picture keeps the shape that it has. */
  height?: number | undefined;
}

export interface ExportOptions extends Size {
  /** Called with the share of the steps that are done. */
  onProgress?: ((share: number) => void) | undefined;
  /** Aborting it rejects the export with the signal's reason. */
  signal?: AbortSignal | undefined;
}

const provided = (): Promise<Extra> | undefined => Reflect.get(globalThis, Symbol.for("mixscope-extra"));

let loading: Promise<unknown> | undefined;

export async function loadExtra(): Promise<Extra> {
  if (!provided()) {
    loading ??= runScript("mixscope-extra.js").finally(() => {
      loading = undefined;
    });
    await loading;
  }
  return provided() as Promise<Extra>;
}
