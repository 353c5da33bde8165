/** The words of the export and embed dialogs. */

import { wordsOf } from "../bridge/text.ts";
import words from "../generated/text/dialogs.js";

export const text = wordsOf(words);
