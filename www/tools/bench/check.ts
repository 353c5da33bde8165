/** A fast wrong answer is worth nothing, so each of these throws. All of them refuse NaN. */

import type { Mixture } from "../../lib/mixture.ts";
import type { KMeans } from "../../lib/types.ts";
import { at, indexOfMax, list, sum } from "./arrays.ts";
import { type Data, nested, rowCount } from "./data.ts";
import { factor, logLikelihood, whiten } from "./density.ts";

export function check(what: string, holds: boolean, problem: string): void {
  if (!holds) throw new Error(`Wrong answer in ${what}: ${problem}.`);
}

/** The tolerance is relative, or absolute for values under 1. */
export function checkClose(what: string, found: number, expected: number, tolerance = 1e-9): void {
  if (Math.abs(found - expected) <= tolerance * Math.max(1, Math.abs(expected))) return;
  check(what, false, `found ${found}, expected ${expected}`);
}

export function checkAllClose(what: string, found: number[], expected: number[]): void {
  check(what, found.length === expected.length, `found ${found.length} numbers, expected ${expected.length}`);
  for (const [index, value] of found.entries()) checkClose(what, value, at(expected, index));
}

/** The reported log-likelihood must be that of the returned parameters on these rows. */
export function checkModel(what: string, model: Mixture, data: Data): void {
  checkClose(`${what}, sum of weights`, sum(model.weights), 1);
  checkClose(`${what}, log-likelihood recomputed`, model.logLikelihood, logLikelihood(model, data));
}

/** Tools start from different places and stop a little short of the top, so a fit may trail by 0.005 a row. */
export function checkNoWorse(what: string, ours: number, theirs: number, data: Data): void {
  check(what, ours >= theirs - 0.005 * rowCount(data), `our fit scores ${ours}, but the peer's ${theirs}`);
}

/** The labels must follow the weights, and the rows their components, within six standard errors. */
export function checkSample(what: string, model: Mixture, count: number, sample: ReturnType<Mixture["sample"]>): void {
  const { rows, labels } = sample;
  check(what, rows.length === count && labels.length === count, `found ${rows.length} rows, expected ${count}`);
  const checkMean = (name: string, values: number[], mean: number, variance: number): void =>
    checkClose(`${what}, ${name}`, sum(values) / count, mean, 6 * Math.sqrt(variance / count));
  for (const [k, weight] of model.weights.entries()) {
    checkMean(
      "share of a label",
      labels.map((label) => Number(label === k)),
      weight,
      weight * (1 - weight),
    );
  }
  const factors = list(model.k, (k) => factor(model, k));
  const white = labels.map((k, row) => whiten(at(rows, row), at(model.means, k), at(factors, k)));
  for (const column of at(model.means, 0).keys()) {
    const values = white.map((row) => at(row, column));
    checkMean("whitened mean", values, 0, 1);
    checkMean(
      "whitened variance",
      values.map((z) => z * z),
      1,
      2,
    );
  }
}

/** Each row must have the nearest centre, each centre must be the mean of its rows, and the inertia must add up. */
export function checkKMeans(what: string, { centers, labels, inertia }: KMeans, data: Data): void {
  const rows = nested(data);
  const closeness = rows.map((row) => centers.map((centre) => -sum(row.map((x, i) => (x - at(centre, i)) ** 2))));
  checkAllClose(`${what}, labels`, labels, closeness.map(indexOfMax));
  checkClose(`${what}, inertia`, inertia, -sum(closeness.map((row) => Math.max(...row))));
  for (const [k, centre] of centers.entries()) {
    const members = rows.filter((_, row) => labels[row] === k);
    const mean = centre.map((_, column) => sum(members.map((row) => at(row, column))) / members.length);
    checkAllClose(`${what}, centre`, centre, mean);
  }
}
