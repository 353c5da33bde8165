/** `npm run translate -- fr`: creates a language's two files, or brings them up to date with the English. */

import { writeFileSync } from "node:fs";
import { messages } from "./languages/catalogue.ts";
import { cataloguePath, languages, prosePath, Translations } from "./languages/po.ts";
import { passages } from "./languages/prose.ts";

const MOST_LINES = 10;

const isLanguage = (code: string): boolean =>
  /^[a-z]{2,3}$/.test(code) &&
  new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code) !== undefined;

/** Without a code, it updates every language. */
export function main(codes: string[]): void {
  const wrong = codes.find((code) => code === "en" || !isLanguage(code));
  if (wrong !== undefined) throw new Error(`"${wrong}" is not the code of a language other than English, such as fr.`);
  for (const code of codes.length > 0 ? codes : languages()) {
    for (const [path, originals] of [
      [cataloguePath(code), messages()],
      [prosePath(code), passages()],
    ] as const) {
      writeFileSync(path, Translations.read(path).updated(code, originals));
      const faults = Translations.read(path).faults(originals);
      console.log(
        [`${path}: ${faults.length} of ${originals.length} to do`, ...faults.slice(0, MOST_LINES)].join("\n  "),
      );
    }
  }
}
