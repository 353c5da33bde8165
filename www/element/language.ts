/** The language of the page around an element. */

import { languagePath } from "../bridge/provided.ts";
import { ENGLISH, Language } from "../bridge/text.ts";
import codes from "../generated/languages.js";
import { ancestorsOf } from "./ancestors.ts";
import { isAtHand, load } from "./files.ts";

const known = new Map([["en", ENGLISH]]);

/** That of the nearest `lang`, if there is a catalogue for it: `de-AT` is German. */
export function codeOf(element: Element): string {
  const given = ancestorsOf(element)
    .find((own) => own.hasAttribute("lang"))
    ?.getAttribute("lang");
  const code = given?.toLowerCase().split(/[-_]/)[0] ?? "";
  return codes.includes(code) && isAtHand(languagePath(code)) ? code : "en";
}

/** There is none until it has been loaded. */
export const languageOf = (element: Element): Language | undefined => known.get(codeOf(element));

/** A figure in English is better than none, so this never fails. */
export async function loadLanguage(element: Element): Promise<void> {
  for (let code = codeOf(element); !known.has(code); code = codeOf(element)) {
    const messages = await load<Record<string, string>>(languagePath(code)).catch(() => undefined);
    if (!known.has(code)) known.set(code, messages ? new Language({ code, messages }) : ENGLISH);
  }
}
