/** The small modules that the build writes into www/generated. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import temml from "temml";
import type { Setting } from "../generated/figures/types.js";
import { languages } from "./languages/po.ts";

export const GENERATED = "www/generated";

/** Writes a module whose default export is this value, of this type. */
function writeModule(name: string, value: unknown, type: string): void {
  writeFileSync(`${GENERATED}/${name}.js`, `export default ${JSON.stringify(value)};\n`);
  writeFileSync(`${GENERATED}/${name}.d.ts`, `declare const value: ${type};\nexport default value;\n`);
}

/** MathML with no inline style, which a strict site would forbid. */
export function typeset(tex: string): string {
  return temml.renderToString(tex, { throwOnError: true }).replace(/ style="[^"]*"/g, "");
}

export function writeFormulas(): void {
  const sources: [string, string][] = Object.entries(JSON.parse(readFileSync("www/element/formulas.json", "utf8")));
  const type = `Record<${sources.map(([name]) => `"${name}"`).join(" | ")}, string>`;
  writeModule("formulas", Object.fromEntries(sources.map(([name, tex]) => [name, typeset(tex)])), type);
  writeModule("font", readFileSync("www/fonts/element.woff2", "base64"), "string");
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

export const catalogue = (): Record<"rust" | "element", Record<string, unknown>> =>
  JSON.parse(readFileSync("src/text/en.json", "utf8"));

/** One module for each of the catalogue's sections for TypeScript. Its type is its text, so blanks can be checked. */
export function writeText(): void {
  const { rust, ...others } = catalogue();
  // The workbench names the columns in the core's errors.
  const sections = { ...others, errors: rust.error };
  mkdirSync(`${GENERATED}/text`, { recursive: true });
  for (const [name, section] of Object.entries(sections)) writeModule(`text/${name}`, section, JSON.stringify(section));
  writeModule("languages", languages(), "string[]");
}

/** What the element must know before its module has started: the colours, and the settings that each figure declares. */
export async function writeDeclarations(): Promise<void> {
  const core = await import("../generated/figures/core.js");
  core.initSync({ module: readFileSync(`${GENERATED}/figures/core_bg.wasm`) });
  writeModule(
    "colours",
    { light: core.colours(false), dark: core.colours(true) },
    'Record<"light" | "dark", string[]>',
  );
  const [lesson, workbench] = core.declaredSettings();
  const figures: [string, Setting[]][] = [...lesson, ["workbench", workbench]];
  const all = figures.flatMap(([, settings]) => settings);
  const names = new Set(all.map(({ name }) => name));
  const unknown = all.flatMap(({ resets = [] }) => resets).find((name) => !names.has(name));
  if (unknown) throw new Error(`A setting resets "${unknown}", which no figure has.`);

  const isSaid = ([key, value]: [string, unknown]): boolean => key !== "name" && value !== false && `${value}` !== "";
  const entry = (setting: Setting): unknown[] => [
    setting.name,
    Object.fromEntries(Object.entries(setting).filter(isSaid)),
  ];
  const tables = figures.map(([name, settings]) => [name, Object.fromEntries(settings.map(entry))]);
  const union = (words: unknown[]): string => words.map((word) => `"${word}"`).join(" | ");
  const table = `Partial<Record<${union([...names])}, import("./figures/types.js").Setting>>`;
  writeModule("settings", Object.fromEntries(tables), `Record<${union(figures.map(([name]) => name))}, ${table}>`);
}
