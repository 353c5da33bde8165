/** Makes the plain arrays that users get. The core calls these with a view of its memory, which spares a copy. */

import type { NumberArray } from "../bridge/rows.ts";

/** A plain array. This loop is many times faster than `Array.from`, which goes through an iterator. */
export function toArray(values: NumberArray, first = 0, length = values.length): number[] {
  const array = new Array<number>(length);
  for (let at = 0; at < length; at++) array[at] = values[first + at] as number;
  return array;
}

export function toRows(values: Float64Array, columnCount: number): number[][] {
  const rows = new Array<number[]>(values.length / columnCount);
  for (let row = 0; row < rows.length; row++) rows[row] = toArray(values, row * columnCount, columnCount);
  return rows;
}
