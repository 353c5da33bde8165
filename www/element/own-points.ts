/** An author's own points: the attributes `points` and `src`. */

import { MixscopeError } from "../bridge/error.ts";
import type { Rows } from "../bridge/rows.ts";
import { messages } from "./text.ts";

/** Rows are separated by spaces, semicolons or line ends, and the numbers in a row by commas, as in SVG. */
export function linesOf(points: string): string[] {
  return points
    .replace(/\s*,\s*/g, ",")
    .split(/[\s;]+/)
    .filter(Boolean);
}

/** The rows in a JSON file. Any other file is a table in text, and is returned as it is. */
export async function fetchPoints(url: string): Promise<Rows | Blob> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new MixscopeError("load-failed", messages.loadFailed({ url }));
  const file = await response.blob();
  return /^\s*\[/.test(await file.slice(0, 100).text()) ? JSON.parse(await file.text()) : file;
}

/** Says which attribute an error came from. */
export async function blaming<T>(attribute: string, read: () => Promise<T> | T): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const { code = "bad-rows", message, words } = error as MixscopeError;
    throw new MixscopeError(code, messages.wrongPoints({ name: attribute, problem: words ?? message }));
  }
}
