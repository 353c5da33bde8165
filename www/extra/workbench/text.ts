/** The workbench's words. */

import { type Language, messagesOf, type Words } from "../../bridge/text.ts";
import type { Message } from "../../generated/library/types.js";
import words from "../../generated/text/workbench.js";

export type Text = Words<typeof words>;

/** A user's own text, or words that are put in a language only when they are shown. */
export type Name = string | Message;

export const textIn = (language: Language): Text => language.words("workbench", words);

/** For errors and whatever else is kept, because the language can change while it is. */
export const messages = messagesOf("workbench", words);
