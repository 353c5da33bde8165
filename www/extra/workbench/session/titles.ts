/** What a reader calls the columns, also in the core's messages, which know them by number or by an English name. */

import { ENGLISH } from "../../../bridge/text.ts";
import type { Message } from "../../../generated/library/types.js";
import errors from "../../../generated/text/errors.js";
import type { Table, TableColumn } from "../../../lib/public.ts";
import { quoted } from "../naming.ts";
import { messages, type Name } from "../text.ts";

/** The names that the reader gives to columns with none are English, because saved files have them too. */
export function titlesOf({ header, columns }: Table): Name[] {
  return columns.map(({ name }, at) =>
    header ? name : { key: "reader.unnamed", arguments: [["number", at + 1]], message: name },
  );
}

export const titleOf = (table: Table, column: TableColumn): Name =>
  titlesOf(table)[table.columns.indexOf(column)] as Name;

const isMessage = (value: unknown): value is Message => typeof value === "object" && value !== null && "key" in value;

/** A note of the reader, with titles for the names that it made up. In English those are the same. */
export function titled(note: Message, table: Table): Message {
  if (table.header) return note;
  const titles = titlesOf(table);
  const changed = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(changed);
    if (isMessage(value)) return { ...value, arguments: changed(value.arguments) };
    return titles[table.columns.findIndex(({ name }) => name === value)] ?? value;
  };
  return changed(note) as Message;
}

/** A refusal of the library, with the title of a fitted column in place of its index. */
export function withTitle(refusal: Message, titles: Name[]): Message {
  const changed = (name: string, value: unknown): unknown => {
    if (!isMessage(value)) return value;
    const { row, index, column_index } = Object.fromEntries(value.arguments) as Record<string, number>;
    const column = quoted(titles[index ?? column_index ?? 0] ?? "");
    return name === "column" ? column : name === "cell" ? messages.cell({ row: row ?? 0, column }) : value;
  };
  const [, english] = Object.entries(errors).find(([key]) => refusal.key === `error.${key}`) ?? [];
  if (!english) return refusal;
  const all = refusal.arguments.map(([name, value]): [string, unknown] => [name, changed(name, value)]);
  return {
    ...refusal,
    arguments: all,
    message: ENGLISH.fill(english, Object.fromEntries(all) as Record<string, Name>),
  };
}
