/** How the workbench names columns, counts rows and writes numbers. */

import type { Language } from "../../bridge/text.ts";
import type { Message } from "../../generated/library/types.js";
import { messages, type Name, textIn } from "./text.ts";

const MOST_NAMED = 5;
const MOST_LETTERS = 40;

export function cut(cell: string): string {
  return [...cell.slice(0, 2 * MOST_LETTERS)].slice(0, MOST_LETTERS).join("");
}

export const quoted = (name: Name): Message =>
  messages.quoted({ name: typeof name !== "string" || cut(name) === name ? name : `${cut(name)}…` });

export function names(all: Name[]): Message | Message[] {
  const first = all.slice(0, MOST_NAMED).map(quoted);
  return all.length > MOST_NAMED ? messages.someNames({ first, rest: all.length - MOST_NAMED }) : first;
}

export const rows = (language: Language, count: number): string =>
  textIn(language).rows({ number: language.count(count), count });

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

/** As the figures write it. */
export function percent(language: Language, share: number): string {
  const number = Math.round(100 * share);
  return language.say({ key: "run.percent", arguments: [["number", number]], message: `${number}%` });
}

/** With the digits that its spread makes meaningful, so that 1,000,003 ± 2 is not rounded to a million. */
export function written(language: Language, value: number, spread: number): string {
  const places = 2 - Math.floor(Math.log10(spread || Math.abs(value) || 1));
  if (places > 9 || Math.abs(value) >= 1e15) return value === 0 ? "0" : language.number(value.toPrecision(6));
  const digits = Math.max(0, places);
  const rounded = value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return language.number(rounded.replace("-", /[1-9]/.test(rounded) ? "−" : ""));
}
