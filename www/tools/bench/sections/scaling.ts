/** How time grows with the rows, and memory with the iterations. */

import { checkClose, checkModel } from "../check.ts";
import { type Data, digits, points } from "../data.ts";
import { peakMemory } from "../memory.ts";
import type { Bench, Section } from "../section.ts";
import { figure, type Row, ratio, verdict } from "../table.ts";
import { ITERATIONS, time } from "../timing.ts";
import { bernoulli, describe, gaussian, type Workload } from "../workload.ts";

const MOST_GROWTH = 12;
const MOST_MEGABYTES = 150;

export const scaling: Section = async function* (bench) {
  const { seed } = bench;
  const mnist = digits("mnist");
  const workloads = [
    bernoulli(mnist, 10, seed),
    gaussian(points({ rows: 1_000_000, columns: 2, k: 8 }, seed), 8, "full"),
    gaussian(points({ rows: 200_000, columns: 16, k: 8 }, seed), 8, "full"),
  ];
  yield {
    caption: `Milliseconds for set-up and ${ITERATIONS} iterations, on a tenth of the rows and on all of them.`,
    rows: workloads.map((workload) => growth(bench, workload)),
  };
  yield {
    caption: "Peak megabytes beyond Node and the caller's array, for all of MNIST with K = 10 and two starts.",
    rows: [5, 50].map((iterations) => memory(bench, mnist, iterations)),
  };
};

function growth({ library }: Bench, workload: Workload): Row {
  const { data, options } = workload;
  const what = describe(workload);
  const timeOn = (rows: Data): number => {
    const { ms, answer } = time(() => library.fit(rows, { ...options, maxIterations: ITERATIONS, tolerance: 0 }));
    checkClose(`${what}, iterations`, answer.iterations, ITERATIONS);
    checkModel(what, answer, rows);
    return ms;
  };
  const tenth = timeOn({ ...data, values: data.values.subarray(0, data.values.length / 10) });
  const all = timeOn(data);
  const goal = verdict(`at most ${MOST_GROWTH}×`, all <= MOST_GROWTH * tenth);
  return { workload: what, "a tenth": figure(tenth), all: figure(all), growth: ratio(all, tenth), goal };
}

function memory({ library, files, seed }: Bench, data: Data, maxIterations: number): Row {
  const options = { family: "bernoulli", k: 10, seed, starts: 2, maxIterations, tolerance: 0 } as const;
  const { bytes, model } = peakMemory(data, options, files);
  checkModel("the fit whose memory is measured", library.Mixture.fromJSON(model), data);
  const megabytes = bytes / 1e6;
  const goal = verdict(`under ${MOST_MEGABYTES}`, megabytes < MOST_MEGABYTES);
  return { iterations: String(model.iterations), peak: figure(megabytes), goal };
}
