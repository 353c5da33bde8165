/** The words of the API's refusals. A reader can meet only the last. */

import words from "../generated/text/library.js";
import { ENGLISH, messagesOf } from "./text.ts";

export const text = ENGLISH.words("library", words);

export const workerFailed = messagesOf("library", words).workerFailed;
