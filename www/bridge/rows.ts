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

/** A number, a word in a categorical column, or `null` for a gap. */
type Given = number | string | null;

/** Rows in one array, one after another. This is the fastest form to read. */
export interface FlatRows {
  values: NumberArray | readonly Given[];
  columnCount: number;
}

/** An array of rows, a single column, or flat rows. */
export type Rows = readonly (readonly Given[] | NumberArray)[] | readonly Given[] | NumberArray | FlatRows;

/** A cell that is not a number, a row of the wrong length, or a row that is not a list. */
interface Fault {
  row: number;
  column?: number;
  length?: number;
  found: string;
  /** The beginning of a cell that is a word. */
  text?: string | undefined;
}

export interface RowSource {
  rowCount: number;
  columnCount: number;
  /** Fills `target` with whole rows, beginning at row `first`. Words are faults, unless there are `ids` to put theirs in. */
  read(first: number, target: Float64Array, ids?: Uint32Array): Fault | undefined;
  words: Words;
  word(id: number): string;
}

/** The words that were met, so that each crosses to the core only once. The first has the id 1. */
class Words {
  readonly all: string[] = [];
  readonly #ids = new Map<string, number>();

  /** Takes a cell that is not a number, and says whether it may be there. */
  take(value: unknown, at: number, target: Float64Array, ids: Uint32Array | undefined): boolean {
    target[at] = NaN;
    if (typeof value !== "string" || !ids) return value === null;
    const id = this.#ids.get(value);
    ids[at] = id ?? this.all.push(value);
    if (!id) this.#ids.set(value, this.all.length);
    return true;
  }
}

function faultAt(row: number, column: number, value: unknown): Fault {
  return { row, column, found: describe(value), text: typeof value === "string" ? value.slice(0, 40) : undefined };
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
  const { values, columnCount, mixscopeWords } = (rows ?? {}) as Partial<CopiedRows>;
  if (!isList(values)) {
    throw new MixscopeError("bad-rows", text.rows({ found: describe(rows), flat: "{ values, columnCount }" }));
  }
  if (!Number.isInteger(columnCount) || !columnCount || columnCount < 0 || values.length % columnCount) {
    throw new MixscopeError("bad-rows", text.columnCount({ found: describe(columnCount), count: values.length }));
  }
  return mixscopeWords ? copied(values, columnCount, mixscopeWords) : flat(values, columnCount);
}

function flat(values: ArrayLike<unknown>, columnCount: number): RowSource {
  return source(values.length / columnCount, columnCount, (words, first, target, ids) => {
    const offset = first * columnCount;
    if (isNumberArray(values)) return void target.set(values.subarray(offset, offset + target.length));
    for (let at = 0; at < target.length; at++) {
      const value = values[offset + at];
      if (typeof value === "number") target[at] = value;
      else if (!words.take(value, at, target, ids)) {
        return faultAt(first + Math.floor(at / columnCount), at % columnCount, value);
      }
    }
    return undefined;
  });
}

function nested(rows: ArrayLike<unknown>, columnCount: number): RowSource {
  return source(rows.length, columnCount, (words, first, target, ids) => {
    for (let row = first, at = 0; at < target.length; row++) {
      const cells = rows[row];
      if (!isList(cells)) return { row, found: describe(cells) };
      if (cells.length !== columnCount) return { row, length: cells.length, found: "" };
      for (let column = 0; column < columnCount; column++, at++) {
        const value = cells[column];
        if (typeof value === "number") target[at] = value;
        else if (!words.take(value, at, target, ids)) return faultAt(row, column, value);
      }
    }
    return undefined;
  });
}

function copied(values: NumberArray, columnCount: number, { ids, all }: CopiedWords): RowSource {
  const numbers = flat(values, columnCount);
  const read: RowSource["read"] = (first, target, own) => {
    own?.set(ids.subarray(first * columnCount, first * columnCount + own.length));
    return numbers.read(first, target);
  };
  return { ...numbers, read, word: (id) => all[id - 1] as string };
}

/** The core calls `read`, and cannot clean up after an exception. So a getter that throws becomes a fault. */
function source(
  rowCount: number,
  columnCount: number,
  read: (words: Words, ...args: Parameters<RowSource["read"]>) => Fault | undefined,
): RowSource {
  const words = new Words();
  const guarded: RowSource["read"] = (first, target, ids) => {
    try {
      return read(words, first, target, ids);
    } catch (error) {
      return { row: first, found: text.unreadable({ error: `${error}` }) };
    }
  };
  return { rowCount, columnCount, read: guarded, words, word: (id) => words.all[id - 1] as string };
}

interface CopiedWords {
  ids: Uint32Array;
  all: string[];
}

/** The name of the words is one that a caller's own flat rows will not have. */
export type CopiedRows = { values: NumberArray; columnCount: number; mixscopeWords?: CopiedWords };

/** A copy that later changes by the caller cannot reach, and that can move to the worker. `core` checks the cells. */
export function copyRows(
  rows: Rows,
  core: { copyRows(source: RowSource, ids?: Uint32Array): Float64Array },
  hasWords = false,
): CopiedRows {
  const source = sourceOf(rows);
  const [given, { rowCount, columnCount }] = [isNumberArray(rows) ? rows : (rows as FlatRows).values, source];
  // The `slice` that all typed arrays inherit. The one on a Node Buffer would share its memory.
  if (isNumberArray(given)) return { values: Uint8Array.prototype.slice.call(given) as NumberArray, columnCount };
  const ids = hasWords ? new Uint32Array(rowCount * columnCount) : undefined;
  const values = core.copyRows(source, ids);
  return ids ? { values, columnCount, mixscopeWords: { ids, all: source.words.all } } : { values, columnCount };
}
