/** A file or some pasted text, as the reader gets it. */

import { MixscopeError } from "../../bridge/error.ts";
import type { TableOptions } from "../../lib/public.ts";
import { first } from "../first.ts";
import type { ReadWorkbook } from "../workbook.ts";
import { cut } from "./naming.ts";
import { messages, type Name } from "./text.ts";

/** The reader has the same limit. Checking it here spares reading the file. */
const MOST_MEGABYTES = 200;
/** A workbook is packed, and is unpacked whole on the page's own thread. */
const MOST_WORKBOOK_MEGABYTES = 20;

export interface Source {
  name: Name;
  blob: Blob;
  /** The user's corrections to its reading. */
  encoding?: string | undefined;
  reading: TableOptions;
  /** Those of a workbook, as text. One of them is `blob`. */
  sheets?: [name: string, blob: Blob][];
}

export function checkSize({ size }: Blob, most = MOST_MEGABYTES): void {
  const megabytes = Math.ceil(size / 1e6);
  if (megabytes > most) throw new MixscopeError("too-large", messages.tooLarge({ size: megabytes, most }));
}

/** Day 0 of a workbook. A time of day or a duration comes as a date in the month after it. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const MOST_HOURS = 31 * 24;

function timeOf(date: Date): string {
  // Times are fractions of a day, so 2:00 comes as 1:59:59.999.
  const rounded = Math.round(+date / 1000) * 1000;
  const [hours, whole] = [Math.floor((rounded - DAY_ZERO) / 3_600_000), new Date(rounded).toJSON() ?? ""];
  if (hours >= 0 && hours < MOST_HOURS) return `${hours}`.padStart(2, "0") + whole.slice(13, 19);
  return whole.replace(/(T00:00:00)?\.000Z/, "").replace("T", " ");
}

/** Cells whose types are known, as text that can be read in only one way. */
export function fromCells(name: Name, rows: unknown[][], reading: TableOptions = {}): Source {
  const written = (cell: unknown): string => {
    if (cell instanceof Date) return timeOf(cell);
    if (typeof cell === "string") return `"${cell.replaceAll('"', '""')}"`;
    return typeof cell === "boolean" ? `${cell}`.toUpperCase() : `${cell ?? ""}`;
  };
  const blob = new Blob([rows.map((row) => row.map(written).join("\t")).join("\n")]);
  return { name, blob, reading: { separator: "\t", decimal: ".", ...reading } };
}

/** Of a workbook, the largest sheet comes first. */
export async function fromFile(name: Name, blob: Blob): Promise<Source> {
  if (typeof name !== "string" || !/\.xls[xm]$/i.test(name)) return { name, blob, reading: {} };
  checkSize(blob, MOST_WORKBOOK_MEGABYTES);
  const read = await first.load<ReadWorkbook>("mixscope-workbook.js");
  const book = await read(await blob.arrayBuffer()).catch(() => undefined);
  if (!book?.length) throw new MixscopeError("bad-rows", messages.notWorkbook);
  const all = book.map(({ sheet, data }) => [sheet, fromCells(name, data)] as const);
  const [, largest] = all.reduce((best, own) => (own[1].blob.size > best[1].blob.size ? own : best));
  return { ...largest, sheets: all.map(([sheet, { blob }]) => [sheet, blob]) };
}

/** An encoding, and what it makes of the first word that is not ASCII. */
export type Encoding = [encoding: string, word: string];

/** Those that can decode the line with that word. */
export async function encodingsFor({ blob }: Source): Promise<Encoding[]> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const at = bytes.findIndex((byte) => byte > 127);
  const line = bytes.subarray(bytes.lastIndexOf(10, at) + 1, bytes.indexOf(10, at) >>> 0);
  return Object.keys(messages.encodings).flatMap((encoding): Encoding[] => {
    const [word] = /[^\s,;"]{0,12}\P{ASCII}[^\s,;"]*/u.exec(new TextDecoder(encoding || "utf-8").decode(line)) ?? [];
    return encoding && word && !/[\ufffd\p{Cc}\p{Co}]/u.test(word) ? [[encoding, cut(word)]] : [];
  });
}
