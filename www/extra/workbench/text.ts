/** The workbench's words. */

import { ENGLISH } from "../../bridge/text.ts";
import words from "../../generated/text/workbench.js";

export const text = ENGLISH.words("workbench", words);
