/** What the figures' worker holds. */

import { type FlatRows, sourceOf } from "../bridge/rows.ts";
import { Served, SLICE_MILLISECONDS } from "../bridge/task.ts";
import type { Catalogue } from "../bridge/text.ts";
import { OpenFigure, OpenTable, speak } from "../generated/figures/core.js";
import type { Change, FigureName, Found, Gesture, Status, TableRun } from "../generated/figures/types.js";
import type { Values } from "./settings.ts";

export interface FigureData {
  rows?: FlatRows;
  names?: string[];
  /** Packed MNIST records, and the names of the files that they came from. */
  digits?: Uint8Array;
  files?: string[];
  found?: Found[];
}

export class FigureWork extends Served {
  static readonly id = "figure";
  readonly #opened: OpenFigure;
  readonly #catalogue: Catalogue;

  constructor(name: FigureName, settings: Values, data: FigureData, catalogue: Catalogue) {
    super();
    this.#catalogue = catalogue;
    speak(catalogue.messages);
    const { rows, names = [], digits = new Uint8Array(), found = [] } = data;
    this.#opened = new OpenFigure(name, settings, rows && sourceOf(rows), names, digits, found);
  }

  /** Other figures may have spoken since its last call. */
  get #figure(): OpenFigure {
    speak(this.#catalogue.messages);
    return this.#opened;
  }

  points(): ReturnType<OpenFigure["points"]> {
    return this.#figure.points();
  }

  advance(): Status {
    return this.#figure.advance(SLICE_MILLISECONDS);
  }

  show(step: number, settings: Values): ReturnType<OpenFigure["show"]> {
    return this.#figure.show(step, settings);
  }

  act(gesture: Gesture, settings: Values): Change[] {
    return this.#figure.act(gesture, settings);
  }

  free(): void {
    this.#figure.free();
  }
}

/** `src/figures/table.rs` documents each part. */
export interface TableData {
  run: TableRun;
  rows: FlatRows;
  labels: Uint8Array;
}

export class TableWork extends Served {
  static readonly id = "table";
  readonly #table: OpenTable;
  readonly #catalogue: Catalogue;

  constructor({ run, rows, labels }: TableData, catalogue: Catalogue) {
    super();
    this.#catalogue = catalogue;
    speak(catalogue.messages);
    this.#table = new OpenTable(run, sourceOf(rows), labels);
  }

  show(...args: Parameters<OpenTable["show"]>): ReturnType<OpenTable["show"]> {
    speak(this.#catalogue.messages);
    return this.#table.show(...args);
  }

  free(): void {
    this.#table.free();
  }
}
