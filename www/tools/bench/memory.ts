/** The peak memory of a fit, in a process of its own, since WebAssembly never gives memory back. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import type { FitOptions, MixtureJSON } from "../../lib/types.ts";
import type { Data } from "./data.ts";
import type { Files } from "./files.ts";

export interface Peak {
  /** Beyond Node and the caller's array. Loading the package counts. */
  bytes: number;
  model: MixtureJSON;
}

export function peakMemory(data: Data, options: FitOptions, files: Files): Peak {
  // Compiled beforehand, so that no TypeScript loader's memory is counted.
  const outfile = join(files.folder, "memory-child.mjs");
  buildSync({
    entryPoints: ["www/tools/bench/memory-child.ts"],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  const input = JSON.stringify({ file: files.of(data), options });
  return JSON.parse(execFileSync(process.execPath, [outfile], { input, encoding: "utf8", maxBuffer: Infinity }));
}
