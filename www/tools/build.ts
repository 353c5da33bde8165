/** `npm run build`: the npm package in pkg/, and the static site and the lab in dist/. */

import { mkdirSync, rmSync } from "node:fs";
import { writeDeclarations, writeFormulas, writeTables, writeText } from "./generate.ts";
import { buildLab } from "./lab.ts";
import { buildPackage } from "./package.ts";
import { buildSite } from "./site.ts";
import { buildWasm, MODULES } from "./wasm.ts";

/** Name a module to leave the other as it is: `npm run build -- figures`. */
export async function main(only: string[] = []): Promise<void> {
  const unknown = only.find((name) => !MODULES.some((module) => module === name));
  if (unknown) throw new Error(`There is no module "${unknown}". Choose from: ${MODULES.join(", ")}.`);
  await buildWasm(MODULES.filter((name) => only.length === 0 || only.includes(name)));
  writeFormulas();
  writeTables();
  writeText();
  await writeDeclarations();

  for (const folder of ["pkg", "dist"]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
  await buildPackage(await buildSite());
  await buildLab();
}
