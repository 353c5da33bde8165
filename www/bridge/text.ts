/** The catalogue in `src/text`, as words and as messages. `src/core/text.rs` describes its blanks. */

import type { Message } from "../generated/library/types.js";

type Blanks<Text> = Text extends `${string}{${infer Blank}}${infer Rest}`
  ? (Blank extends `${infer Name}|${string}` ? Name : Blank) | Blanks<Rest>
  : never;

type Value = string | number | Message | Value[];

/** A section of the catalogue in which each entry is a `Said`, or a function of its blanks if it has any. */
export type Words<Part, Said = string> = Part extends string
  ? [Blanks<Part>] extends [never]
    ? Said
    : (values: Record<Blanks<Part>, Value>) => Said
  : { [Key in keyof Part]: Words<Part[Key], Said> };

/** A language as plain data, which can go to a worker. A key that it lacks is said in English. */
export interface Catalogue {
  code: string;
  messages: Record<string, string>;
}

const BLANK = /\{(\w+)(?:\|(.*?)\|(.*?))?\}/g;

export class Language {
  readonly catalogue: Catalogue;
  /** What stands before the decimals, between thousands, and between the numbers of a list. */
  readonly marks: { decimal: string; thousands: string; separator: string };
  readonly #sections = new Map<string, unknown>();

  constructor(catalogue: Catalogue) {
    const mark = (name: string, english: string): string => catalogue.messages[`number.${name}`] ?? english;
    this.catalogue = catalogue;
    this.marks = {
      decimal: mark("decimal", "."),
      thousands: mark("thousands", ","),
      separator: mark("separator", ", "),
    };
  }

  /** A section of the catalogue, given its name and its English. */
  words<Part>(name: string, english: Part): Words<Part> {
    const fill = (key: string, own: string, values: Record<string, Value>): string =>
      this.fill(this.catalogue.messages[key] ?? own, values);
    if (!this.#sections.has(name)) this.#sections.set(name, each(name, english, fill));
    return this.#sections.get(name) as Words<Part>;
  }

  say(value: Value): string {
    if (typeof value === "string") return value;
    if (typeof value === "number") return this.number(value);
    if (Array.isArray(value))
      return value.map((item) => this.say(item)).join(this.catalogue.messages["list.separator"] ?? ", ");
    const own = this.catalogue.messages[value.key];
    return own ? this.fill(own, Object.fromEntries(value.arguments) as Record<string, Value>) : value.message;
  }

  /** What a reader is told of an error. */
  explain(error: unknown): string {
    const { words, message } = error as Error & { words?: Message };
    return words ? this.say(words) : message;
  }

  /** A number, or one that is written with English marks. */
  number(value: number | string): string {
    return `${value}`.replace(/[.,]/g, (mark) => (mark === "." ? this.marks.decimal : this.marks.thousands));
  }

  /** A whole number, with its thousands apart. */
  count(value: number): string {
    return value.toFixed().replace(/\B(?=(\d{3})+$)/g, this.marks.thousands);
  }

  fill(text: string, values: Record<string, Value>): string {
    return text.replace(BLANK, (_, name, one, other) =>
      one === undefined ? this.say(values[name] ?? "") : values[name] === 1 ? one : other,
    );
  }
}

export const ENGLISH = new Language({ code: "en", messages: {} });

/** A section whose entries are said later, in the language of whoever meets them. Errors are made of these. */
export function messagesOf<Part>(name: string, english: Part): Words<Part, Message> {
  const message = (key: string, own: string, values: Record<string, Value>): Message => ({
    key,
    arguments: Object.entries(values),
    message: ENGLISH.fill(own, values),
  });
  return each(name, english, message) as Words<Part, Message>;
}

function each(
  key: string,
  part: unknown,
  say: (key: string, english: string, values: Record<string, Value>) => unknown,
): unknown {
  if (typeof part === "string")
    return part.includes("{") ? (values: Record<string, Value>) => say(key, part, values) : say(key, part, {});
  return Object.fromEntries(
    Object.entries(part as object).map(([name, inner]) => [name, each(`${key}.${name}`, inner, say)]),
  );
}

/** The words for a key that may have none. */
export const lookUp = (words: Record<string, string>, key: string): string | undefined => words[key];
