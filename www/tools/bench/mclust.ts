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
export function timeMclust(file: DataFile, k: number, seeds: number[]): Timed<(number | null)[]> {
  return runMclust("mclust.R", file, [k, ...seeds]);
}

/** The BIC of the model that it chooses, with our sign, and the number of models that it could not fit. */
export function chooseByMclust(file: DataFile, seed: number): Timed<{ bic: number; failures: number }> {
  return runMclust("mclust-choice.R", file, [seed]);
}

function runMclust<Answer>(script: string, { path, columnCount }: DataFile, numbers: number[]): Timed<Answer> {
  const args = [`www/tools/bench/peers/${script}`, path, ...[columnCount, ...numbers].map(String)];
  return JSON.parse(execFileSync("Rscript", args, { env: peerEnvironment(), encoding: "utf8" }));
}
