/** `npm run build`: the npm package in pkg/, and the static site in dist/. */

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { bundle } from "./bundle.ts";
import { writeFormulas, writeModule, writeTables } from "./generate.ts";
import { runPackage } from "./shell.ts";
import { buildSite } from "./site.ts";
import { buildWasm, CORES, type Core } from "./wasm.ts";

/** Name some builds of the core to leave the others as they are: `npm run build -- figures`. */
export async function main(only: string[] = []): Promise<void> {
  const cores = Object.keys(CORES) as Core[];
  const unknown = only.find((name) => !(name in CORES));
  if (unknown) throw new Error(`There is no module "${unknown}". Choose from: ${cores.join(", ")}.`);
  await buildWasm(cores.filter((core) => only.length === 0 || only.includes(core)));
  writeFormulas();
  writeTables();
  for (const core of cores) writeModule(`${core}/worker`, await bundle("www/lib/worker.ts", core));

  for (const folder of ["pkg", "dist"]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
  writeFileSync("pkg/index.js", await bundle("www/lib/index.ts", "library", { format: "esm", minify: false }));
  await buildSite();
  runPackage("typescript/bin/tsc", []);
}
