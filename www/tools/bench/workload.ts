/** Rows together with a start, so that every tool takes the same path from it. */

import type { Covariance, Covariances, Family } from "../../lib/types.ts";
import { list } from "./arrays.ts";
import { type Data, dimensions, rowAt } from "./data.ts";
import { Random } from "./random.ts";

export interface Parameters {
  weights: number[];
  means: number[][];
  covariances?: Covariances | undefined;
}

export interface Workload {
  data: Data;
  /** As `fit` takes them. */
  options: { family: Family; k: number; covariance?: Covariance; init: Parameters };
}

/** Those that scikit-learn has too. */
export type Shape = Extract<Covariance, "full" | "tied" | "diag" | "spherical">;

/** Starts from equal weights, the first K rows, and unit covariances. */
export function gaussian(data: Data, k: number, covariance: Shape): Workload {
  const { columnCount } = data;
  const identity = list(columnCount, (row) => list(columnCount, (column) => Number(row === column)));
  const covariances = {
    full: list(k, () => identity),
    tied: identity,
    diag: list(k, () => list(columnCount, () => 1)),
    spherical: list(k, () => 1),
  }[covariance];
  const means = list(k, (row) => Array.from(rowAt(data, row)));
  return {
    data,
    options: { family: "gaussian", k, covariance, init: { weights: list(k, () => 1 / k), means, covariances } },
  };
}

/** Starts from equal weights and grey noise. */
export function bernoulli(data: Data, k: number, seed: number): Workload {
  // Generated rows come from the same seed, and the start must not repeat their masters.
  const random = new Random(~seed);
  const means = list(k, () => list(data.columnCount, () => random.uniform(0.25, 0.75)));
  return { data, options: { family: "bernoulli", k, init: { weights: list(k, () => 1 / k), means } } };
}

export function describe({ data, options: { k, covariance } }: Workload): string {
  return `${dimensions(data)}, K = ${k}${covariance ? `, ${covariance}` : ""}`;
}
