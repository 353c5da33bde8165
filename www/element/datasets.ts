/** The built-in data. */

import { lookUp } from "../bridge/text.ts";
import tables from "../generated/tables.js";
import { isAtHand, loadData } from "./files.ts";
import { BOOK, dataPath, PARTS, RECORD_BYTES } from "./mnist.ts";
import type { FigureData } from "./work.ts";

/** The rows of a real table. The core makes the generated sets itself. */
export function builtInPoints(name: string, titles: Record<string, string> = {}): FigureData {
  const table = tables[name];
  if (!table) return {};
  const names = table.columns.map((column) => lookUp(titles, column) ?? column);
  return { rows: { values: table.values, columnCount: names.length }, names };
}

/** Whether a reader may choose any digits, and any number of them. */
export const hasAllDigits = (): boolean => PARTS.map(dataPath).every(isAtHand);

export interface Digits {
  digits: Uint8Array;
  /** The files that they came from. */
  files: string[];
}

/** The first `count` training images of these digits, or all there are. Only the files needed are loaded. */
export async function loadDigits(
  wanted: number[],
  count: number,
  onProgress: (share: number) => void,
): Promise<Digits> {
  const gather = async (names: string[]): Promise<Digits> => {
    const records = new Uint8Array(count * RECORD_BYTES);
    const files: string[] = [];
    let filled = 0;
    for (const name of names) {
      if (filled === records.length) break;
      if (names.length > 1) onProgress(Math.max(filled / records.length, files.length / names.length));
      const file = await loadData(name);
      files.push(name);
      for (let at = 0; at < file.length && filled < records.length; at += RECORD_BYTES) {
        if (!wanted.includes(file[at] as number)) continue;
        records.set(file.subarray(at, at + RECORD_BYTES), filled);
        filled += RECORD_BYTES;
      }
    }
    return { digits: records.slice(0, filled), files };
  };
  if (count <= BOOK.count && wanted.every((digit) => BOOK.digits.includes(digit))) {
    const fromBook = await gather([BOOK.name]);
    if (fromBook.digits.length === count * RECORD_BYTES) return fromBook;
  }
  return gather(PARTS);
}
