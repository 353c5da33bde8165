/** Every word that the element shows or speaks. */

import { wordsOf } from "../bridge/text.ts";
import words from "../generated/text/element.js";

export const text = wordsOf(words);
