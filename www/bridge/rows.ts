/** Lets the core read rows in any accepted form, a piece at a time and without a whole copy. */

import { describe, MixscopeError } from "./error.ts";
import { text } from "./words.ts";

/** A typed array of ordinary numbers. */
export type NumberArray =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray;

/** Rows in one array, one after another. This is the fastest form to read. */
export interface FlatRows {
  values: NumberArray | readonly number[];
  columnCount: number;
}

/** An array of rows, a single column, or flat rows. */
export type Rows = readonly (readonly number[] | NumberArray)[] | readonly number[] | NumberArray | FlatRows;

/** A cell that is not a number, a row of the wrong length, or a row that is not a list. */
interface Fault {
  row: number;
  column?: number;
  length?: number;
  found: string;
}

export interface RowSource {
  rowCount: number;
  columnCount: number;
  /** Fills `target` with whole rows, beginning at row `first`. */
  read(first: number, target: Float64Array): Fault | undefined;
}

function isNumberArray(value: unknown): value is NumberArray {
  return ArrayBuffer.isView(value) && "length" in value && typeof (value as NumberArray)[0] !== "bigint";
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || isNumberArray(value);
}

export function sourceOf(rows: Rows): RowSource {
  if (isList(rows)) {
    const first: unknown = rows[0];
    return isList(first) ? nested(rows, first.length) : flat(rows, 1);
  }
  const { values, columnCount } = (rows ?? {}) as Partial<FlatRows>;
  if (!isList(values)) {
    throw new MixscopeError("bad-rows", text.rows({ found: describe(rows), flat: "{ values, columnCount }" }));
  }
  if (!Number.isInteger(columnCount) || !columnCount || columnCount < 0 || values.length % columnCount) {
    throw new MixscopeError("bad-rows", text.columnCount({ found: describe(columnCount), count: values.length }));
  }
  return flat(values, columnCount);
}

function flat(values: ArrayLike<unknown>, columnCount: number): RowSource {
  const read = (first: number, target: Float64Array): Fault | undefined => {
    const offset = first * columnCount;
    if (isNumberArray(values)) return void target.set(values.subarray(offset, offset + target.length));
    for (let at = 0; at < target.length; at++) {
      const value = values[offset + at];
      if (typeof value !== "number") {
        return { row: first + Math.floor(at / columnCount), column: at % columnCount, found: describe(value) };
      }
      target[at] = value;
    }
    return undefined;
  };
  return { rowCount: values.length / columnCount, columnCount, read: guarded(read) };
}

function nested(rows: ArrayLike<unknown>, columnCount: number): RowSource {
  const read = (first: number, target: Float64Array): Fault | undefined => {
    for (let row = first, at = 0; at < target.length; row++) {
      const cells = rows[row];
      if (!isList(cells)) return { row, found: describe(cells) };
      if (cells.length !== columnCount) return { row, length: cells.length, found: "" };
      for (let column = 0; column < columnCount; column++) {
        const value = cells[column];
        if (typeof value !== "number") return { row, column, found: describe(value) };
        target[at++] = value;
      }
    }
    return undefined;
  };
  return { rowCount: rows.length, columnCount, read: guarded(read) };
}

/** The core calls `read`, and cannot clean up after an exception. So a getter that throws becomes a fault. */
function guarded(read: RowSource["read"]): RowSource["read"] {
  return (first, target) => {
    try {
      return read(first, target);
    } catch (error) {
      return { row: first, found: text.unreadable({ error: `${error}` }) };
    }
  };
}

export type CopiedRows = FlatRows & { values: NumberArray };

/** A copy that later changes by the caller cannot reach, and that can move to the worker. `core` checks the cells. */
export function copyRows(rows: Rows, core: { copyRows(source: RowSource): Float64Array }): CopiedRows {
  const source = sourceOf(rows);
  const given = isNumberArray(rows) ? rows : (rows as FlatRows).values;
  // The `slice` that all typed arrays inherit. The one on a Node Buffer would share its memory.
  const values = isNumberArray(given) ? (Uint8Array.prototype.slice.call(given) as NumberArray) : core.copyRows(source);
  return { values, columnCount: source.columnCount };
}
