import * as core from "#core/core.js";
import { describe, MixscopeError } from "./error.ts";
import { copyOptions } from "./options.ts";
import type { ReadOptions, ReadTable } from "./types.ts";

/** Reads CSV and its relatives, as people and their programs really write them. */
export function readTable(text: string, options?: ReadOptions): ReadTable {
  if (typeof text !== "string") {
    throw new MixscopeError("bad-rows", `The table is ${describe(text)}. Pass its text, as from await file.text().`);
  }
  const [rows, lines, [columns, textColumns, notes]] = core.readTable(
    new TextEncoder().encode(text),
    copyOptions(options),
  );
  return { columns, rows, textColumns, lines, notes };
}
