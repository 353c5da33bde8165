/** What follows the language inside a formula: its words and its decimals. */

import type { Translate } from "./passage.ts";

const escaped = (words: string): string => words.replace(/[^\p{L}\p{M}\p{N} .,-]/gu, "");

export function translateTex(tex: string, decimal: string, translate: Translate): string {
  return tex
    .replace(/(?<=\\text\{)[^{}]+/g, (english) =>
      escaped(translate({ english, where: "inside a formula", holders: {} }) ?? english),
    )
    .replace(/(?<=\d)\.(?=\d)/g, decimal === "." ? decimal : `{${decimal}}`);
}
