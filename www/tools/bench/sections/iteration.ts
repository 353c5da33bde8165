/** One EM iteration on the five standard workloads, through npm and natively. */

import { checkClose } from "../check.ts";
import { digits, points } from "../data.ts";
import { timeIteration, timePeerIterations } from "../iterate.ts";
import { buildNative, timeNative } from "../native.ts";
import type { Section } from "../section.ts";
import { comparison, type Row } from "../table.ts";
import { bernoulli, describe, gaussian, type Workload } from "../workload.ts";

/** The goal is how many times faster than the fastest peer we aim to be. */
const WORKLOADS: { name: string; goal: number; make: (seed: number) => Workload }[] = [
  { name: "book", goal: 3, make: (seed) => bernoulli(digits("book"), 3, seed) },
  { name: "mnist", goal: 6, make: (seed) => bernoulli(digits("mnist"), 10, seed) },
  { name: "plane", goal: 10, make: (seed) => gaussian(points({ rows: 200_000, columns: 2, k: 8 }, seed), 8, "full") },
  { name: "table", goal: 3, make: (seed) => gaussian(points({ rows: 20_000, columns: 16, k: 8 }, seed), 8, "full") },
  { name: "wide", goal: 2, make: (seed) => gaussian(points({ rows: 20_000, columns: 64, k: 16 }, seed), 16, "diag") },
];

export const iteration: Section = async function* (bench) {
  const hasNative = buildNative();
  const npmRows: Row[] = [];
  const nativeRows: Row[] = [];
  for (const { name, goal, make } of WORKLOADS) {
    const workload = make(bench.seed);
    const label = { workload: `${name}: ${describe(workload)}` };
    const ours = timeIteration(bench, workload);
    const peers = await timePeerIterations(bench, workload, ours.answer);
    const native = hasNative ? timeNative(workload, bench.files) : undefined;
    // The goal is set against the fastest of all the peers, so it says nothing when some are missing.
    const shownGoal = bench.python && native ? goal : undefined;
    npmRows.push({ ...label, ...comparison(ours.ms, { ...peers, linfa: native?.linfa }, shownGoal) });
    if (native) {
      checkClose(`${name}, native against npm`, native.logLikelihood, ours.answer.logLikelihood);
      nativeRows.push({ ...label, ...comparison(native.mixscope, { linfa: native.linfa }) });
    }
  }
  yield { caption: "Milliseconds per iteration through npm. The ratio is to the fastest peer.", rows: npmRows };
  if (hasNative)
    yield { caption: "Milliseconds per iteration of the crate, built for this processor.", rows: nativeRows };
};
