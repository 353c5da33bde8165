/** Mixture densities straight from their formulas, sharing nothing with the core, to check its answers. */

import type { Covariance } from "../../lib/types.ts";
import { at, list, sum } from "./arrays.ts";
import { type Data, rowAt, rowCount } from "./data.ts";
import type { Parameters } from "./workload.ts";

/** Without a covariance shape, it is a Bernoulli mixture. */
export type Model = Parameters & { covariance?: Covariance | undefined };

type Row = ArrayLike<number>;

/** A function that gives ln πₖ + ln pₖ(row) for each component. */
export function logJoint(model: Model): (row: Row) => number[] {
  const densities = model.means.map((mean, k) => (model.covariance ? normal(mean, factor(model, k)) : bits(mean)));
  const logWeights = model.weights.map(Math.log);
  return (row) => densities.map((density, k) => at(logWeights, k) + density(row));
}

export function logSumExp(terms: number[]): number {
  const most = Math.max(...terms);
  return most + Math.log(sum(terms.map((term) => Math.exp(term - most))));
}

export function logLikelihood(model: Model, data: Data): number {
  const joint = logJoint(model);
  let total = 0;
  for (let row = 0; row < rowCount(data); row++) total += logSumExp(joint(rowAt(data, row)));
  return total;
}

/** The Cholesky factor of a component's covariance. Each line stops at the diagonal. */
export function factor(model: Model, k: number): number[][] {
  const lower: number[][] = [];
  for (let i = 0; i < at(model.means, k).length; i++) {
    const line: number[] = [];
    lower.push(line);
    for (let j = 0; j <= i; j++) {
      const rest = covarianceAt(model, k, i, j) - sum(line.map((entry, m) => entry * at(at(lower, j), m)));
      line.push(i === j ? Math.sqrt(rest) : rest / at(at(lower, j), j));
    }
  }
  return lower;
}

/** L⁻¹(row − mean), which is standard normal for rows drawn from that Gaussian. */
export function whiten(row: Row, mean: number[], lower: number[][]): number[] {
  const white: number[] = [];
  for (const [i, line] of lower.entries()) {
    let rest = (row[i] ?? NaN) - (mean[i] ?? NaN);
    for (let j = 0; j < i; j++) rest -= (line[j] ?? NaN) * (white[j] ?? NaN);
    white.push(rest / (line[i] ?? NaN));
  }
  return white;
}

function covarianceAt({ covariance, covariances }: Model, k: number, i: number, j: number): number {
  if (covariance === "tied") return at(at(covariances as number[][], i), j);
  if (covariance !== "diag" && covariance !== "spherical") return at(at(at(covariances as number[][][], k), i), j);
  if (i !== j) return 0;
  return covariance === "diag" ? at(at(covariances as number[][], k), i) : at(covariances as number[], k);
}

function normal(mean: number[], lower: number[][]): (row: Row) => number {
  const logPeak = -sum(list(mean.length, (i) => Math.log(Math.sqrt(2 * Math.PI) * at(at(lower, i), i))));
  return (row) => whiten(row, mean, lower).reduce((total, z) => total - (z * z) / 2, logPeak);
}

function bits(chances: number[]): (row: Row) => number {
  const blank = sum(chances.map((chance) => Math.log1p(-chance)));
  const logOdds = Float64Array.from(chances, (chance) => Math.log(chance / (1 - chance)));
  return (row) => {
    let total = blank;
    for (let i = 0; i < logOdds.length; i++) total += (row[i] ?? NaN) * (logOdds[i] ?? NaN);
    return total;
  };
}
