/** The ways to fit that give their answer at once. */

import { sourceOf } from "../bridge/rows.ts";
import * as core from "../generated/library/core.js";
import { type Candidate, candidateOf, forCore, Mixture } from "./mixture.ts";
import type { CellOf, Families, FitOptions, KMeans, KMeansOptions, OfFamily, Rows, SelectOptions } from "./types.ts";

/** The first seat in a team of one. */
const ALONE = [0, 1] as const;

/** Fits a mixture by EM, and returns the best maximum that its search finds. */
export function fit<F extends Families = "gaussian">(
  rows: Rows,
  options: FitOptions & OfFamily<F>,
): Mixture<CellOf<F>> {
  return new Mixture(finish(core.Work.fit(sourceOf(rows), forCore(options), ...ALONE))[0] as core.Summary);
}

/** Fits every pair of a K and a covariance shape. Best first, by BIC on the likelihood that the rows support. */
export function select<F extends Families = "gaussian">(
  rows: Rows,
  options: SelectOptions & OfFamily<F>,
): Candidate<CellOf<F>>[] {
  return finish(core.Work.select(sourceOf(rows), forCore(options), ...ALONE)).map(candidateOf<CellOf<F>>);
}

function finish(work: core.Work): core.Summary[] {
  try {
    return work.advance(Infinity).mixtures;
  } finally {
    work.free();
  }
}

/** k-means, by Euclidean distance in the data's own units. */
export function kMeans(rows: Rows, options: KMeansOptions): KMeans {
  return core.kMeans(sourceOf(rows), forCore(options));
}
