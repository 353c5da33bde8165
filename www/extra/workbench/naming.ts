/** How the workbench names columns, counts rows and writes numbers. */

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

/** Short enough for an axis. What all of them begin with goes first, and then the middle of each. */
export function distinct(all: string[]): string[] {
  const [first = "", most] = [all[0], all.length > 2 ? MOST_LETTERS / 2 : MOST_LETTERS];
  if (all.every((name) => name.length <= most)) return all;
  let shared = 0;
  while (all.length > 1 && all.every((name) => name.length > shared + 8 && name[shared] === first[shared])) shared++;
  return all.map((name) => {
    const letters = [...(shared > 4 ? `…${name.slice(shared)}` : name)];
    return letters.length > most
      ? [...letters.slice(0, most / 2 - 1), "…", ...letters.slice(-most / 2)].join("")
      : letters.join("");
  });
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** With the digits that its spread makes meaningful, so that 1,000,003 ± 2 is not rounded to a million. */
export function written(value: number, spread: number): string {
  const places = 2 - Math.floor(Math.log10(spread || Math.abs(value) || 1));
  if (places > 9 || Math.abs(value) >= 1e15) return value === 0 ? "0" : value.toPrecision(6);
  const digits = Math.max(0, places);
  const rounded = value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return rounded.replace("-", /[1-9]/.test(rounded) ? "−" : "");
}
