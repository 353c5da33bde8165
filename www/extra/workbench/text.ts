/** The workbench's words. */

import { wordsOf } from "../../bridge/text.ts";
import words from "../../generated/text/workbench.js";

export const text = wordsOf(words);
