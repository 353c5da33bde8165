/** The crate and linfa, both built for this processor by the project in peers/native. */

import { execFileSync } from "node:child_process";
import { outputOf, run } from "../shell.ts";
import { peerEnvironment } from "./environment.ts";
import type { Files } from "./files.ts";
import { ITERATIONS, TIMING } from "./timing.ts";
import type { Workload } from "./workload.ts";

const MANIFEST = ["--manifest-path", "www/tools/bench/peers/native/Cargo.toml"];
const FOLDER = "target/bench";

/** Milliseconds per iteration, and the crate's log-likelihood at the end of the longer run. */
export interface NativeTimes {
  mixscope: number;
  logLikelihood: number;
  /** linfa has only full covariances. */
  linfa?: number;
}

/** False if linfa cannot be fetched. */
export function buildNative(): boolean {
  if (outputOf("cargo", ["fetch", ...MANIFEST]) === undefined) {
    console.log(`To time linfa and the native crate too, this must work: cargo fetch ${MANIFEST.join(" ")}`);
    return false;
  }
  run("cargo", ["build", "--release", ...MANIFEST, "--target-dir", FOLDER], { RUSTFLAGS: "-C target-cpu=native" });
  return true;
}

export function timeNative({ data, options }: Workload, files: Files): NativeTimes {
  const input = JSON.stringify({ file: files.of(data), timing: TIMING, iterations: ITERATIONS, ...options });
  const env = peerEnvironment();
  return JSON.parse(execFileSync(`${FOLDER}/release/mixscope-native-bench`, { input, env, encoding: "utf8" }));
}
