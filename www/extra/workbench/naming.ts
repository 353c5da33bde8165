/** How the workbench names columns and counts rows. */

import { count } from "../../bridge/text.ts";
import { text } from "./text.ts";

const MOST_NAMED = 5;
const MOST_LETTERS = 40;

export function cut(cell: string): string {
  return [...cell.slice(0, 2 * MOST_LETTERS)].slice(0, MOST_LETTERS).join("");
}

export const quoted = (name: string): string => text.quoted({ name: cut(name) === name ? name : `${cut(name)}…` });

export function names(all: string[]): string {
  const first = all.slice(0, MOST_NAMED).map(quoted).join(", ");
  return all.length > MOST_NAMED ? text.someNames({ first, rest: all.length - MOST_NAMED }) : first;
}

export const rows = (number: number): string => text.rows({ number: count(number), count: number });
