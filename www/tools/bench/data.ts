/** The rows that are fitted: generated from a seed, or read from www/data. */

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { BOOK, PARTS, RECORD_BYTES } from "../../element/mnist.ts";
import { at, list } from "./arrays.ts";
import { Random } from "./random.ts";

/** Flat rows. Bits take a byte each. */
export interface Data {
  values: Float64Array | Uint8Array;
  columnCount: number;
}

export interface Size {
  rows: number;
  columns: number;
  k: number;
}

const PIXELS = 784;

export function rowCount({ values, columnCount }: Data): number {
  return values.length / columnCount;
}

export function rowAt({ values, columnCount }: Data, row: number): Data["values"] {
  return values.subarray(row * columnCount, (row + 1) * columnCount);
}

export function nested(data: Data): number[][] {
  return list(rowCount(data), (row) => Array.from(rowAt(data, row)));
}

export function dimensions(data: Data): string {
  return `${rowCount(data).toLocaleString("en")} × ${data.columnCount}${data.values instanceof Uint8Array ? " bits" : ""}`;
}

/**
 * K equally likely Gaussian groups, whose centres lie about `reach` from the origin in any dimension. At the
 * default they overlap, so no share is small enough to skip.
 */
export function points({ rows, columns, k }: Size, seed: number, reach = 4): Data {
  const random = new Random(seed);
  const centres = list(k, () => list(columns, () => (random.normal() * reach) / Math.sqrt(columns)));
  const spreads = list(columns, () => random.uniform(0.6, 1.4));
  const values = new Float64Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const draw = (mean: number, column: number): number => mean + at(spreads, column) * random.normal();
    values.set(random.pick(centres).map(draw), row * columns);
  }
  return { values, columnCount: columns };
}

/** Like `points`, with groups that hardly touch. */
export function separatedPoints(size: Size, seed: number): Data {
  return points(size, seed, 30);
}

/** K equally likely round groups on a square grid, `gap` deviations apart. */
export function grid(rows: number, k: number, gap: number, seed: number): Data {
  const [random, side] = [new Random(seed), Math.ceil(Math.sqrt(k))];
  const values = new Float64Array(2 * rows);
  for (let row = 0; row < rows; row++) {
    const group = Math.floor(random.uniform(0, k));
    values.set([gap * (group % side) + random.normal(), gap * Math.floor(group / side) + random.normal()], 2 * row);
  }
  return { values, columnCount: 2 };
}

/** K equally likely groups of rows in which half the bits are set, against an eighth in digits. */
export function denseBits({ rows, columns, k }: Size, seed: number): Data {
  const random = new Random(seed);
  const masters = list(k, () => list(columns, () => random.uniform(0.3, 0.7)));
  const values = new Uint8Array(rows * columns);
  const draw = (chance: number): number => Number(random.uniform() < chance);
  for (let row = 0; row < rows; row++) values.set(random.pick(masters).map(draw), row * columns);
  return { values, columnCount: columns };
}

/** The textbook's 600 digits, or all 60,000. */
export function digits(which: "book" | "mnist"): Data {
  const names = which === "book" ? [BOOK.name] : PARTS;
  const records = Buffer.concat(names.map((name) => gunzipSync(readFileSync(`www/data/${name}.gz`))));
  const values = new Uint8Array((records.length / RECORD_BYTES) * PIXELS);
  for (let image = 0; image * PIXELS < values.length; image++) {
    const afterLabel = image * RECORD_BYTES + 1;
    for (let pixel = 0; pixel < PIXELS; pixel++) {
      values[image * PIXELS + pixel] = ((records[afterLabel + (pixel >> 3)] ?? 0) >> (pixel & 7)) & 1;
    }
  }
  return { values, columnCount: PIXELS };
}

/** The numeric columns of a built-in table. */
export function builtIn(name: "faithful" | "iris"): Data {
  const lines = readFileSync(`www/data/${name}.csv`, "utf8").trim().split("\n").slice(1);
  const rows = lines.map((line) => line.split(",").map(Number).filter(Number.isFinite));
  return { values: Float64Array.from(rows.flat()), columnCount: at(rows, 0).length };
}
