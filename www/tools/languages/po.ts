/** A language's two gettext files: where they are, what they hold, and how they follow the English. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { type GetTextTranslation, type GetTextTranslationRecord, po } from "gettext-parser";
import { faultOf } from "./marks.ts";

/** Something to translate. Its context and its English identify it. */
export interface Original {
  context: string;
  english: string;
  /** For the translator. */
  hint?: string;
}

export const cataloguePath = (code: string): string => `src/text/${code}.po`;
export const prosePath = (code: string): string => `www/page/${code}.po`;

/** The codes of all the languages but English. */
export const languages = (): string[] =>
  readdirSync("src/text")
    .filter((name) => name.endsWith(".po"))
    .map((name) => name.slice(0, -3))
    .sort();

const isFuzzy = (entry: GetTextTranslation): boolean => /\bfuzzy\b/.test(entry.comments?.flag ?? "");
const entriesOf = (record: GetTextTranslationRecord = {}): GetTextTranslation[] =>
  Object.values(record)
    .flatMap(Object.values)
    .filter(({ msgid }) => msgid);

function recordOf(entries: GetTextTranslation[]): GetTextTranslationRecord {
  const record: GetTextTranslationRecord = {};
  for (const entry of entries) record[entry.msgctxt ?? ""] = { ...record[entry.msgctxt ?? ""], [entry.msgid]: entry };
  return record;
}

/** The share of their words that two texts have in common. */
function likeness(first: string, second: string): number {
  const [some, others] = [first.split(" "), second.split(" ")];
  return some.filter((word) => others.includes(word)).length / Math.max(some.length, others.length);
}

export class Translations {
  readonly #file;

  constructor(text: string) {
    this.#file = po.parse(text);
  }

  /** A file that is not there has translated nothing. */
  static read(path: string): Translations {
    try {
      return new Translations(existsSync(path) ? readFileSync(path, "utf8") : "");
    } catch (error) {
      throw new Error(`${path}: ${(error as Error).message}`);
    }
  }

  /** Nothing, unless the translation is sound and up to date. */
  of(original: Original): string | undefined {
    return this.#fault(original) ? undefined : this.#entry(original)?.msgstr[0];
  }

  /** One line for each thing that a translator must see to. */
  faults(originals: Original[]): string[] {
    const line = (context = "", english: string, fault?: string): string[] =>
      fault ? [`${context} "${english.slice(0, 60)}": ${fault}`] : [];
    return [
      ...originals.flatMap((original) => line(original.context, original.english, this.#fault(original))),
      ...this.#leftOver(originals).flatMap(({ msgctxt, msgid }) =>
        line(msgctxt, msgid, "the English is now different"),
      ),
    ];
  }

  /** The file's next text. As with msgmerge, a changed original keeps its translation, which is marked as fuzzy. */
  updated(code: string, originals: Original[]): string {
    const leftOver = new Set(this.#leftOver(originals));
    const earlier = ({ context, english }: Original): GetTextTranslation | undefined => {
      const isAlone = originals.filter((other) => other.context === context).length === 1;
      const [nearest] = [...leftOver]
        .filter(({ msgctxt, msgid }) => msgctxt === context && (isAlone || likeness(english, msgid) >= 0.5))
        .sort((first, second) => likeness(english, second.msgid) - likeness(english, first.msgid));
      if (!nearest?.msgstr[0]) return undefined;
      leftOver.delete(nearest);
      const previous = `msgid ${JSON.stringify(nearest.msgid)}`;
      return { ...nearest, comments: { previous, ...nearest.comments, flag: "fuzzy" } };
    };
    const entries = originals.map((original) => {
      const { msgstr = [""], comments } = this.#entry(original) ?? earlier(original) ?? {};
      const notes = { ...comments, extracted: original.hint ?? "", ...(comments?.flag ? {} : { previous: "" }) };
      return { msgctxt: original.context, msgid: original.english, msgstr, comments: notes };
    });
    const headers = { Language: code, "Content-Type": "text/plain; charset=utf-8", ...this.#file.headers };
    const obsolete = recordOf([...entriesOf(this.#file.obsolete), ...leftOver].filter(({ msgstr }) => msgstr[0]));
    return `${po.compile({ charset: "utf-8", headers, translations: recordOf(entries), obsolete }, { foldLength: 0 })}`;
  }

  #entry({ context, english }: Original): GetTextTranslation | undefined {
    return this.#file.translations[context]?.[english];
  }

  #fault(original: Original): string | undefined {
    const entry = this.#entry(original);
    if (!entry?.msgstr[0]) return "it is not translated";
    return isFuzzy(entry) ? "it is marked as fuzzy" : faultOf(original.english, entry.msgstr[0]);
  }

  #leftOver(originals: Original[]): GetTextTranslation[] {
    const used = new Set(originals.map((original) => this.#entry(original)));
    return entriesOf(this.#file.translations).filter((entry) => !used.has(entry));
  }
}
