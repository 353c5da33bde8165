/** The words of the export and embed dialogs. */

import { ENGLISH } from "../bridge/text.ts";
import words from "../generated/text/dialogs.js";

export const text = ENGLISH.words("dialogs", words);
