/** The sources of the lesson and the lecture, in any language. */

import { readFileSync } from "node:fs";
import { SPECIAL } from "../../page/lecture/markdown.ts";
import { messagesIn } from "./catalogue.ts";
import { TEX, translateHtml } from "./html.ts";
import { translateMarkdown } from "./markdown.ts";
import type { Passage, Translate } from "./passage.ts";
import { type Original, prosePath, Translations } from "./po.ts";
import { translateTex } from "./tex.ts";

export interface Prose {
  /** The language's own name for itself. */
  name: string;
  lesson: string;
  deck: string;
  lecture: string;
}

function rewrite(code: string, translate: (context: string, passage: Passage) => string | undefined): Prose {
  const decimal = messagesIn(code)["number.decimal"] ?? ".";
  const within =
    (context: string): Translate =>
    (passage) =>
      translate(context, passage);
  const read = (path: string): string => readFileSync(path, "utf8");
  const formula = (tex: string): string => (tex.startsWith("$") ? translateTex(tex, decimal, within("formula")) : tex);
  const where = "The name of your own language, for the switch";
  return {
    name: translate("language", { english: "English", where, holders: {} }) ?? (code === "en" ? "English" : code),
    lesson: translateHtml(read("index.html"), "lesson", within("lesson")).replace(TEX, formula),
    lecture: translateMarkdown(read("www/page/lecture.md"), within("lecture")).replace(SPECIAL, formula),
    deck: translateHtml(read("www/page/slides.html"), "deck", within("lecture")),
  };
}

/** With English for what is not translated. */
export function proseIn(code: string): Prose {
  const translations = Translations.read(prosePath(code));
  return rewrite(code, (context, { english }) => translations.of({ context, english }));
}

/** In reading order. A passage that is repeated is translated once. */
export function passages(): Original[] {
  const found = new Map<string, Original>();
  rewrite("en", (context, { english, where, holders }) => {
    const meanings = Object.entries(holders).filter(([mark]) => !mark.startsWith("</"));
    const hint = [where, ...meanings.map((meaning) => meaning.join(" is "))].join("\n");
    if (!found.has(context + english)) found.set(context + english, { context, english, hint });
    return undefined;
  });
  return [...found.values()];
}
