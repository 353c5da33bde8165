/**
 * A passage is what a translator gets at a time: its words, with `{1}` for each formula or blank, and `<2>…</2>` around
 * the words of each link or emphasis. What those marks stand for is written once, in the English source.
 */

export interface Passage {
  english: string;
  where: string;
  /** The source that each mark stands for. */
  holders: Record<string, string>;
}

/** Gives nothing for a passage that is to stay as it is. */
export type Translate = (passage: Passage) => string | undefined;

/** Its group keeps the marks when a text is split at them. */
export const MARK = /(\{\d+\}|<\/?\d+>)/g;

/** Gives out the marks of one passage. */
export class Marks {
  readonly holders: Passage["holders"] = {};
  #count = 0;

  hold(source: string): string {
    const mark = `{${++this.#count}}`;
    this.holders[mark] = source;
    return mark;
  }

  wrap(opening: string, words: () => string, closing: string): string {
    const number = ++this.#count;
    Object.assign(this.holders, { [`<${number}>`]: opening, [`</${number}>`]: closing });
    return `<${number}>${words()}</${number}>`;
  }
}

export const hasWords = (text: string): boolean => /\p{L}/u.test(text);

/** Spells out the signs that HTML, or the search for formulas, would take for marks. */
export const entities = (words: string, signs = /[&<>"$]/g): string =>
  words.replace(signs, (sign) => `&#${sign.charCodeAt(0)};`);

/** Turns a translation into source. Only the marks become markup. */
export function filled(translation: string, holders: Passage["holders"], escaped: (words: string) => string): string {
  return translation
    .replace(/[\r\n]+/g, " ")
    .split(MARK)
    .map((piece, index) => (index % 2 ? holders[piece] : escaped(piece)))
    .join("");
}
