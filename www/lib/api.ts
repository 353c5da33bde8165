/** The ways to fit that give their answer at once. */

import { copyRows, sourceOf } from "../bridge/rows.ts";
import * as core from "../generated/library/core.js";
import { type Candidate, candidateOf, forCore, Mixture } from "./mixture.ts";
import type { FitOptions, KMeans, KMeansOptions, Rows, SelectOptions, Snapshot } from "./types.ts";

/** Fits a mixture by EM, and returns the best maximum that its search finds. */
export function fit(rows: Rows, options: FitOptions): Mixture {
  return new Mixture(finish(core.Work.fit(sourceOf(rows), forCore(options)))[0] as core.Summary);
}

/** Fits every pair of a K and a covariance shape. Best first, by BIC on the likelihood that the rows support. */
export function select(rows: Rows, options: SelectOptions): Candidate[] {
  return finish(core.Work.select(sourceOf(rows), forCore(options))).map(candidateOf);
}

function finish(work: core.Work): core.Summary[] {
  try {
    return work.advance(Infinity).mixtures;
  } finally {
    work.free();
  }
}

/** Every half-step of the run that `fit` would return. Each after the start is computed when it is asked for. */
export function steps(rows: Rows, options: FitOptions): Generator<Snapshot, void> {
  const checked = forCore(options);
  // The start is found out here, so that bad input is refused by this call and not by the first `next()`.
  const stepper = new core.Stepper(sourceOf(rows), checked);
  try {
    return snapshots(stepper, stepper.next(), copyRows(rows, core));
  } catch (error) {
    stepper.free();
    throw error;
  }
}

function* snapshots(stepper: core.Stepper, start: core.HalfStep | undefined, rows: Rows): Generator<Snapshot, void> {
  try {
    let responsibilities: number[][] | undefined;
    for (let next = start; next; next = stepper.next()) {
      const { step, phase, summary } = next;
      const mixture = new Mixture(summary);
      if (phase === "E") responsibilities = mixture.predictProba(rows);
      const { iterations: iteration, weights, means, covariances, logLikelihood, objective } = mixture;
      yield { step, phase, iteration, weights, means, covariances, logLikelihood, objective, responsibilities };
    }
  } finally {
    stepper.free();
  }
}

/** k-means, by Euclidean distance in the data's own units. */
export function kMeans(rows: Rows, options: KMeansOptions): KMeans {
  return core.kMeans(sourceOf(rows), forCore(options));
}
