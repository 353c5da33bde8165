/** Reads CSV and its relatives, as people and their programs really write them. */

import { describe, MixscopeError } from "../bridge/error.ts";
import { sourceOf } from "../bridge/rows.ts";
import { text } from "../bridge/words.ts";
import * as core from "../generated/library/core.js";
import type { ChoiceOptions, TableOutline } from "../generated/library/types.js";
import { toCells } from "./arrays.ts";
import { badOption, copyOptions } from "./options.ts";
import type { Cell, Message, ReadOptions, ReadTable, Rows, TableOptions } from "./types.ts";

/** The rows that have a value in each of the chosen columns, or with `allowMissing`, all of them. */
export function readTable<T extends boolean = false>(
  source: string,
  options?: ReadOptions & { allowText?: T | undefined },
): ReadTable<[T] extends [true] ? Cell : number> {
  if (typeof source !== "string") throw new MixscopeError("bad-rows", text.table({ found: describe(source) }));
  const [rows, lines, words, [columns, names, notes]] = core.readTable(source, copyOptions(options));
  const textColumns = names.map((name, at) => ({ name, values: words[at] as string[] }));
  return { columns, rows, textColumns, lines, notes };
}

/** Some columns of a table, in the rows that are kept. It can be fitted as it is. */
export interface Choice<Values = Float64Array> {
  values: Values;
  columnCount: number;
  /** The index in the table of each of those rows. */
  rows: number[];
  /** What was left out, and why. */
  notes: Message[];
  /**
   * Every row of the table, with columns of these names added. `values` has their cells for the chosen rows. Whatever is no
   * gap in `filled` takes the place of a chosen cell.
   */
  toCSV(names: readonly string[], values: Rows, filled?: Rows): Blob;
}

/** A whole table, which stays open so that its columns can be chosen again and its rows written back. */
export interface Table extends TableOutline {
  choose(columns: readonly (string | number)[], options?: ChoiceOptions & { text?: undefined }): Choice;
  choose(columns: readonly (string | number)[], options: ChoiceOptions): Choice<Float64Array | Cell[]>;
  /** A column's cells as they were written, or the first `count` of them. A missing one is `null`. */
  cells(column: string | number, count?: number): (string | null)[];
  /** Frees its memory now, and not when it is garbage-collected. */
  close(): void;
}

export function openTable(source: string | Rows, options?: TableOptions): Table {
  if (source == null || source instanceof Blob)
    throw new MixscopeError("bad-rows", text.table({ found: describe(source) }));
  const checked = copyOptions(options);
  let open: core.Sheet | undefined =
    typeof source === "string" ? core.Sheet.read(source, checked) : core.Sheet.ofRows(sourceOf(source), checked);
  const sheet = (): core.Sheet => {
    if (open) return open;
    throw new MixscopeError("bad-rows", text.closed);
  };
  return {
    ...open.outline(),
    choose(given: readonly (string | number)[], options?: ChoiceOptions) {
      const [numbers, rows, columns, words, notes] = sheet().choose(
        copyOptions({ columns: given }).columns,
        copyOptions(options),
      );
      const values = words.some(Boolean) ? toCells(numbers, words, 0, rows.length) : numbers;
      const own = new Uint32Array(rows);
      const toCSV: Choice["toCSV"] = (names, added, filled) => {
        if (!Array.isArray(names))
          throw badOption("names", text.mustBe({ wanted: text.names, found: describe(names) }));
        const pieces = sheet().csv(
          own,
          new Uint32Array(columns),
          Array.from(names, String),
          sourceOf(added),
          filled && sourceOf(filled),
        );
        return new Blob(pieces, { type: "text/csv" });
      };
      return { values: values as Float64Array, columnCount: columns.length, rows, notes, toCSV };
    },
    cells: (column, count) => sheet().cells(copyOptions({ column }).column, count),
    close() {
      open?.free();
      open = undefined;
    },
  };
}
