/** The catalogue of messages, in another language. */

import { languagePath, providing } from "../../bridge/provided.ts";
import { catalogue } from "../generate.ts";
import { cataloguePath, type Original, Translations } from "./po.ts";

/** The context of a message is its dotted key. Rust's keys do not name their section. */
export function messages(): Original[] {
  const flat = (part: unknown, path: string[]): Original[] =>
    typeof part === "string"
      ? [{ context: path.join("."), english: part }]
      : Object.entries(part as object).flatMap(([key, inner]) => flat(inner, [...path, key]));
  return Object.entries(catalogue()).flatMap(([name, section]) => flat(section, name === "rust" ? [] : [name]));
}

/** Every key, with English for what is not translated. */
export function messagesIn(code: string): Record<string, string> {
  const translations = Translations.read(cataloguePath(code));
  return Object.fromEntries(
    messages().map((message) => [message.context, translations.of(message) ?? message.english]),
  );
}

export const languageScript = (code: string): string => `${providing(languagePath(code), messagesIn(code))}\n`;
