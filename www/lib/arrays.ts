/** Makes the plain arrays that users get. The core calls these with a view of its memory, which spares a copy. */

import type { NumberArray } from "../bridge/rows.ts";
import type { Cell } from "./types.ts";

/** A plain array. This loop is many times faster than `Array.from`, which goes through an iterator. */
export function toArray(values: NumberArray, first = 0, length = values.length): number[] {
  const array = new Array<number>(length);
  for (let at = 0; at < length; at++) array[at] = values[first + at] as number;
  return array;
}

/**
 * Each time 16 MB of new objects have been made, V8 copies those still in use. Rows of more bytes than this are caught by
 * it so often that it is cheaper to make them where they can stay.
 */
const MANY_BYTES = 2 ** 22;

/** What an array takes besides its numbers. */
const ARRAY_BYTES = 48;

export function toRows(values: Float64Array, columnCount: number): number[][] {
  const rows = new Array<number[]>(values.length / columnCount);
  if (values.byteLength + ARRAY_BYTES * rows.length > MANY_BYTES) {
    for (let row = 0; row < rows.length; row++) rows[row] = toLastingRow(values, row * columnCount, columnCount);
  } else {
    for (let row = 0; row < rows.length; row++) rows[row] = toArray(values, row * columnCount, columnCount);
  }
  return rows;
}

/** Only of a literal does V8 learn that its arrays last. It then spares them the copying, which is most of the time. */
function toLastingRow(x: Float64Array, at: number, length: number): number[] {
  // biome-ignore format: a table
  switch (length) {
    case 1: return [x[at]] as number[];
    case 2: return [x[at], x[at + 1]] as number[];
    case 3: return [x[at], x[at + 1], x[at + 2]] as number[];
    case 4: return [x[at], x[at + 1], x[at + 2], x[at + 3]] as number[];
    case 5: return [x[at], x[at + 1], x[at + 2], x[at + 3], x[at + 4]] as number[];
    case 6: return [x[at], x[at + 1], x[at + 2], x[at + 3], x[at + 4], x[at + 5]] as number[];
    case 7: return [x[at], x[at + 1], x[at + 2], x[at + 3], x[at + 4], x[at + 5], x[at + 6]] as number[];
    case 8: return [x[at], x[at + 1], x[at + 2], x[at + 3], x[at + 4], x[at + 5], x[at + 6], x[at + 7]] as number[];
    default: return toArray(x, at, length);
  }
}

/** A column of text. Cells with one code share one string. The core ends each word with a carriage return. */
export function toWords(joined: string, codes: Uint32Array): string[] {
  const words = joined.split("\r");
  const cells = new Array<string>(codes.length);
  for (let at = 0; at < codes.length; at++) cells[at] = words[codes[at] as number] as string;
  return cells;
}

/** For each column its cells, if it is one of text. */
type Words = (string[] | undefined)[];

/** The rows from `first` to `end` in one array, with words in place of the values of their columns. An empty word is a gap. */
export function toCells(values: Float64Array, words: Words, first: number, end: number): Cell[] {
  const cells = new Array<Cell>((end - first) * words.length);
  for (let row = first, at = 0; row < end; row++) {
    for (let column = 0; column < words.length; column++) {
      const own = words[column];
      cells[at++] = own ? own[row] || NaN : (values[row * words.length + column] as number);
    }
  }
  return cells;
}

export function toRowsWithWords(values: Float64Array, words: Words): Cell[][] {
  const rows = new Array<Cell[]>(values.length / words.length);
  for (let row = 0; row < rows.length; row++) rows[row] = toCells(values, words, row, row + 1);
  return rows;
}
