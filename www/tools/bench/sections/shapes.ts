/** One EM iteration on shapes that do not fill vectors or unrolled loops evenly. */

import { denseBits, points } from "../data.ts";
import { timeIteration, timePeerIterations } from "../iterate.ts";
import type { Section } from "../section.ts";
import { comparison, type Row } from "../table.ts";
import { bernoulli, describe, gaussian, type Shape } from "../workload.ts";

const SHAPES: [rows: number, columns: number, k: number, kind: Shape | "bits", goal?: number][] = [
  [50_000, 1, 4, "full"],
  [50_000, 3, 4, "full"],
  [50_000, 5, 4, "full"],
  [10_000, 33, 4, "full"],
  [20_000, 33, 7, "diag"],
  [50_000, 8, 1, "full"],
  [20_000, 8, 7, "full"],
  [10_000, 8, 50, "full"],
  [20_000, 16, 8, "tied", 4],
  [20_000, 16, 8, "spherical"],
  [50_000, 2, 100, "full"],
  [20_000, 33, 7, "bits"],
  [10_000, 784, 10, "bits", 2],
];

export const shapes: Section = async function* (bench) {
  const { seed } = bench;
  const results: Row[] = [];
  for (const [rows, columns, k, kind, goal] of SHAPES) {
    const size = { rows, columns, k };
    const workload =
      kind === "bits" ? bernoulli(denseBits(size, seed), k, seed) : gaussian(points(size, seed), k, kind);
    const { ms, answer } = timeIteration(bench, workload);
    results.push({
      shape: describe(workload),
      ...comparison(ms, await timePeerIterations(bench, workload, answer), goal),
    });
  }
  yield { caption: "Milliseconds per iteration. In the rows of bits, half are set.", rows: results };
};
