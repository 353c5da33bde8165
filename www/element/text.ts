/** Every word that the element shows or speaks. */

import { type Language, messagesOf, type Words } from "../bridge/text.ts";
import words from "../generated/text/element.js";

export type Text = Words<typeof words>;

export const textIn = (language: Language): Text => language.words("element", words);

/** For errors, which a program gets in English and a reader in the page's language. */
export const messages = messagesOf("element", words);
