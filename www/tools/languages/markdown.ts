/** Finds the passages of the lecture, and puts others in their place. A passage is a line, or a cell of a table. */

import { Lexer, type Token } from "marked";
import { SPECIAL } from "../../page/lecture/markdown.ts";
import { entities, filled, hasWords, MARK, Marks, type Passage, type Translate } from "./passage.ts";

/** The marks that begin a line, and the rest. The deck reads the time of the notes, so that is not translated. */
const LINE = /^((?:#+ |> |- |\d+\. |Notes: (?:[\d.]+ min\. )?)*)(.*)$/;
const TAGS: Record<string, string> = { "**": "strong", _: "em" };

function marked(tokens: Token[], marks: Marks): string {
  const pieces = tokens.map((token) => {
    if (!("tokens" in token && token.tokens)) return token.type === "escape" ? token.text : token.raw;
    const inside = token.tokens.map(({ raw }) => raw).join("");
    const start = token.raw.indexOf(inside);
    const [opening, closing] = [token.raw.slice(0, start), token.raw.slice(start + inside.length)];
    return marks.wrap(opening, () => marked(token.tokens ?? [], marks), closing);
  });
  return pieces.join("");
}

const escaped = (words: string): string => entities(words, /[\\`*_[\]<&$|~]/g);

/** What would make a line into a list, a heading, a pause or the notes. */
const OPENING = /^(\d+|Notes?)?([-+#>=.:)])(?!\d)/;

/** Markdown overlooks some emphasis that has no space beside it, as in Japanese. There it is written as HTML. */
function emphasised(translation: string, holders: Passage["holders"]): Passage["holders"] {
  const spelt = { ...holders };
  for (const [, number] of translation.matchAll(/<(\d+)>/g)) {
    const [opening, closing] = [`<${number}>`, `</${number}>`];
    const sign = holders[opening] ?? "";
    const trial = translation.replace(MARK, (mark) => (mark === opening || mark === closing ? sign : "x"));
    const tag = TAGS[sign];
    if (tag && !Lexer.lexInline(trial).some(({ type }) => type === tag))
      Object.assign(spelt, { [opening]: `<${tag}>`, [closing]: `</${tag}>` });
  }
  return spelt;
}

function translateWords(source: string, where: string, translate: Translate): string {
  const marks = new Marks();
  // The punctuation after a formula belongs to the sentence.
  const held = source.replace(SPECIAL, (whole: string, ...found: unknown[]) => {
    const { stop = "" } = found.at(-1) as Record<string, string | undefined>;
    return marks.hold(whole.slice(0, whole.length - stop.length)) + stop;
  });
  const english = marked(Lexer.lexInline(held), marks).replace(
    /(<([a-z]+)>)(.*?)(<\/\2>)/g,
    (_, opening: string, _tag, words: string, closing: string) => marks.wrap(opening, () => words, closing),
  );
  const translation = hasWords(english) ? translate({ english, where, holders: marks.holders }) : undefined;
  if (!translation) return source;
  // A dollar sign does not end a formula if a digit or another formula follows at once.
  const spaced = translation.trim().replace(/(?<=\d\})(?=[\d{])/g, " ");
  return filled(spaced, emphasised(spaced, marks.holders), escaped).replace(OPENING, "$1\\$2");
}

export function translateMarkdown(source: string, translate: Translate): string {
  let [slide, isNotes] = [1, false];
  const lines = source.split("\n").map((line) => {
    if (line === "---") [slide, isNotes] = [slide + 1, false];
    isNotes ||= line.startsWith("Notes:");
    const where = `lecture: slide ${slide}${isNotes ? " notes" : ""}`;
    const words = (text: string): string => translateWords(text, where, translate);
    if (line.startsWith("|")) return line.replace(/[^|\s]([^|]*[^|\s])?/g, words);
    return line.replace(LINE, (_, start: string, rest: string) => start + words(rest));
  });
  return lines.join("\n");
}
