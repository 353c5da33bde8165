/** Reads CSV and its relatives, as people and their programs really write them. */

import { describe, MixscopeError } from "../bridge/error.ts";
import { sourceOf } from "../bridge/rows.ts";
import { text } from "../bridge/words.ts";
import * as core from "../generated/library/core.js";
import type { TableOutline } from "../generated/library/types.js";
import { copyOptions } from "./options.ts";
import type { Message, ReadOptions, ReadTable, Rows, TableOptions } from "./types.ts";

/** The rows that have a number in each of the chosen columns. */
export function readTable(source: string, options?: ReadOptions): ReadTable {
  if (typeof source !== "string") throw new MixscopeError("bad-rows", text.table({ found: describe(source) }));
  const [rows, lines, [columns, textColumns, notes]] = core.readTable(
    new TextEncoder().encode(source),
    copyOptions(options),
  );
  return { columns, rows, textColumns, lines, notes };
}

/** Some columns of a table, in the rows that have a number in each. It can be fitted as it is. */
export interface Choice {
  values: Float64Array;
  columnCount: number;
  /** The index in the table of each of those rows. */
  rows: number[];
  /** What was left out, and why. */
  notes: Message[];
}

/** A whole table, which stays open so that its columns can be chosen again and its rows written back. */
export interface Table extends TableOutline {
  choose(columns: readonly (string | number)[]): Choice;
  /** A column's cells as they were written, or the first `count` of them. A missing one is `null`. */
  cells(column: string | number, count?: number): (string | null)[];
  /** Every row with these columns added. `values` has their numbers, one row after another, for a choice's rows. */
  toCSV(names: readonly string[], choice: Pick<Choice, "rows">, values: ArrayLike<number>): Blob;
  /** Frees its memory now, and not when it is garbage-collected. */
  close(): void;
}

export function openTable(source: string | Rows, options?: TableOptions): Table {
  let open: core.Sheet | undefined =
    typeof source === "string"
      ? core.Sheet.read(new TextEncoder().encode(source), copyOptions(options))
      : core.Sheet.ofRows(sourceOf(source));
  const sheet = (): core.Sheet => {
    if (open) return open;
    throw new MixscopeError("bad-rows", text.closed);
  };
  return {
    ...open.outline(),
    choose(columns) {
      const [values, rows, notes] = sheet().choose(copyOptions({ columns }).columns);
      return { values, columnCount: columns.length, rows, notes };
    },
    cells: (column, count = Infinity) => sheet().cells(copyOptions({ column }).column, count),
    toCSV(names, choice, values) {
      if (!Array.isArray(names) || values?.length !== names.length * choice?.rows?.length) {
        throw new MixscopeError("bad-rows", text.addedColumns);
      }
      const pieces = sheet().csv(names.map(String), Uint32Array.from(choice.rows), Float64Array.from(values));
      return new Blob(pieces, { type: "text/csv" });
    },
    close() {
      open?.free();
      open = undefined;
    },
  };
}
