/** The words of the export and embed dialogs. */

import { type Language, messagesOf, type Words } from "../bridge/text.ts";
import words from "../generated/text/dialogs.js";

export type Text = Words<typeof words>;

export const textIn = (language: Language): Text => language.words("dialogs", words);

export const messages = messagesOf("dialogs", words);
