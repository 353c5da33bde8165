/** Reads the recipes out of the manual, so that what is tried is what is printed. */

import { readFileSync } from "node:fs";
import { marked } from "marked";

export const MANUAL = "docs/hosts.md";

export interface Recipe {
  /** The folder named in the sentence "Copy `dist` to `…`". */
  dist?: string;
  /** Each block that follows a line such as "`hugo.toml`:". */
  files: Record<string, string>;
  /** The words of each line of the `sh` blocks. No shell reads them. */
  commands: string[][];
}

/** By the name that a link to its heading would use. Any other block under a host's heading is an error. */
export function readRecipes(): Map<string, Recipe> {
  const recipes = new Map<string, Recipe>();
  let recipe: Recipe | undefined;
  let paragraph = "";
  for (const token of marked.lexer(readFileSync(MANUAL, "utf8"))) {
    if (token.type === "heading" && token.depth === 2) {
      recipe = { files: {}, commands: [] };
      recipes.set(token.text.toLowerCase().replaceAll(".", "").replaceAll(" ", "-"), recipe);
    } else if (recipe && token.type === "paragraph") {
      paragraph = token.text;
      const dist = /Copy\s`dist`\sto\s`(.+?)`/.exec(paragraph)?.[1];
      if (dist) recipe.dist = dist;
    } else if (recipe && token.type === "code") {
      const [text, name]: [string, string | undefined] = [token.text, /^`([^`]+)`[^`]*:$/.exec(paragraph)?.[1]];
      if (name) recipe.files[name] = `${text}\n`;
      else if (token.lang === "sh") recipe.commands.push(...text.split("\n").map((line) => line.split(" ")));
      else throw new Error(`This block of ${MANUAL} has no file name, so nothing would try it:\n${text}`);
      paragraph = "";
    }
  }
  return recipes;
}
