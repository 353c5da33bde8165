/** The words of the API's refusals. */

import words from "../generated/text/library.js";
import { wordsOf } from "./text.ts";

export const text = wordsOf(words);
