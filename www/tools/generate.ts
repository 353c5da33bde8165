/** The small modules that the build writes into www/generated. */

import { readFileSync, writeFileSync } from "node:fs";
import temml from "temml";

export const GENERATED = "www/generated";

/** Writes a module whose default export is this value, of this type. */
export function writeModule(name: string, value: unknown, type = "string"): void {
  writeFileSync(`${GENERATED}/${name}.js`, `export default ${JSON.stringify(value)};\n`);
  writeFileSync(`${GENERATED}/${name}.d.ts`, `declare const value: ${type};\nexport default value;\n`);
}

/** MathML that needs no mathematics font, and no inline style, which a strict site would forbid. */
export function typeset(tex: string): string {
  return (
    temml
      .renderToString(tex, { throwOnError: true })
      .replace(/ (style|class)="[^"]*"/g, "")
      // Without a mathematics font, a subscript hangs from the bottom of its letter, and would sink after a γ or a p.
      .replace(/(<msub(?:sup)?>)(<m[io][^>]*>[pγμ∑∏]<\/m[io]>)/g, '$1<mpadded depth="0">$2</mpadded>')
      .replace(/<mi>([a-z]{2,})<\/mi>/g, '<mi mathvariant="normal">$1</mi>')
  );
}

export function writeFormulas(): void {
  const sources: [string, string][] = Object.entries(JSON.parse(readFileSync("www/element/formulas.json", "utf8")));
  const type = `Record<${sources.map(([name]) => `"${name}"`).join(" | ")}, string>`;
  writeModule("formulas", Object.fromEntries(sources.map(([name, tex]) => [name, typeset(tex)])), type);
}

/** The columns that the figures show of each real table. */
const COLUMNS = {
  faithful: ["eruptions", "waiting"],
  iris: ["Petal.Length", "Sepal.Width"],
  penguins: ["flipper_length_mm", "bill_length_mm"],
  galaxies: ["velocity"],
};

export function writeTables(): void {
  const table = ([name, columns]: [string, string[]]): unknown[] => {
    const [header = [], ...lines] = readFileSync(`www/data/${name}.csv`, "utf8")
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    const rows = lines.map((cells) => columns.map((column) => Number(cells[header.indexOf(column)])));
    return [name, { columns, values: rows.filter((row) => row.every(Number.isFinite)).flat() }];
  };
  const type = "Record<string, { columns: string[]; values: number[] }>";
  writeModule("tables", Object.fromEntries(Object.entries(COLUMNS).map(table) as [string, unknown][]), type);
}
