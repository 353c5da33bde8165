/** An author's own points, from the `points` attribute or the `src` URL. */

import { MixscopeError } from "../lib/error.ts";
import type { FigureData } from "../lib/figure.ts";
import { copyRows } from "../lib/rows.ts";
import { text } from "./text.ts";

/** Rows are separated by spaces, semicolons or line ends, and the numbers in a row by commas, as in SVG. */
export function inlinePoints(points: string): FigureData {
  const rows = points
    .trim()
    .replace(/\s*,\s*/g, ",")
    .split(/[\s;]+/)
    .filter(Boolean);
  const numberOf = (cell: string): number => (cell && !Number.isNaN(Number(cell)) ? Number(cell) : (cell as never));
  try {
    return { rows: copyRows(rows.map((row) => row.split(",").map(numberOf))) };
  } catch (error) {
    throw new MixscopeError("bad-option", text.wrongPoints((error as Error).message));
  }
}
