/** `npm run build`: the npm package in pkg/, and the static site in dist/. */

import { rmSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { runPackage } from "./shell.ts";
import { buildWasm, writeTextModule } from "./wasm.ts";

const BUNDLE: BuildOptions = { bundle: true, target: "es2022", charset: "utf8", legalComments: "none" };

export async function main(): Promise<void> {
  buildWasm();
  for (const folder of ["pkg", "dist"]) rmSync(folder, { recursive: true, force: true });

  const worker = await build({ ...BUNDLE, entryPoints: ["www/lib/worker.ts"], minify: true, write: false });
  writeTextModule("worker.packed", worker.outputFiles[0]?.text ?? "");
  await build({ ...BUNDLE, entryPoints: ["www/lib/index.ts"], format: "esm", outfile: "pkg/index.js" });
  runPackage("typescript/bin/tsc", []);
}
