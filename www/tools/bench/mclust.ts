/** R's mclust, in one process for each table. */

import { execFileSync } from "node:child_process";
import { outputOf } from "../shell.ts";
import { peerEnvironment } from "./environment.ts";
import type { DataFile } from "./files.ts";
import type { Timed } from "./timing.ts";

/** `undefined` if R or mclust is missing. */
export function mclustVersion(): string | undefined {
  return outputOf("Rscript", ["-e", 'cat(format(packageVersion("mclust")))']);
}

/** The mean time of a fit, and each seed's log-likelihood, or `null` where it finds no model. */
export function timeMclust({ path, columnCount }: DataFile, k: number, seeds: number[]): Timed<(number | null)[]> {
  const args = ["www/tools/bench/peers/mclust.R", path, ...[columnCount, k, ...seeds].map(String)];
  return JSON.parse(execFileSync("Rscript", args, { env: peerEnvironment(), encoding: "utf8" }));
}
