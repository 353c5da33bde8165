/** The folder of `--tables`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { at } from "./arrays.ts";
import type { Data } from "./data.ts";
import type { Library } from "./library.ts";

/** One entry of targets.json. */
interface Target {
  file: string;
  k: number;
  logLikelihood?: number;
}

/** Its tables, without their labels. */
export function tablesIn(library: Library, folder: string | undefined): (Target & { data: Data })[] {
  if (!folder) {
    console.log("\nThis needs --tables FOLDER, with CSV files and a targets.json.");
    return [];
  }
  const targets: Target[] = JSON.parse(readFileSync(join(folder, "targets.json"), "utf8"));
  return targets.map((target) => {
    const { columns, rows } = library.readTable(readFileSync(join(folder, target.file), "utf8"), { header: true });
    const fitted = rows.map((row) => row.filter((_, column) => columns[column] !== "label"));
    return { ...target, data: { values: Float64Array.from(fitted.flat()), columnCount: at(fitted, 0).length } };
  });
}
