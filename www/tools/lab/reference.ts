/** The numbers that `www/lab/check.py` compares a student's with, all computed by the built package. */

import type { FitOptions, Snapshot } from "../../lib/types.ts";
import type { Library } from "../bench/library.ts";

/** As many as the notebook runs. */
const ITERATIONS = 20;

/** The default `a` of the notebook's `bernoulli_m_step`, and another to show that the argument is used. */
const SMOOTHING = 0.1;
const MORE_SMOOTHING = 2;

/** The textbook's EM: one start, no floor, and no early stop. */
const PLAIN = { starts: 1, tolerance: 0, regularization: 0 };

/** Unequal weights and slanted covariances, so that leaving out either shows. */
// biome-ignore format: matrices
const FAITHFUL_START = {
  weights: [0.4, 0.6],
  means: [[2, 85], [4.5, 55]],
  covariances: [[[0.5, 1], [1, 60]], [[0.8, -1.5], [-1.5, 40]]],
};

/** With D = 3 and K = 4, so that no axis can be taken for another. */
// biome-ignore format: matrices
const MADE_UP = {
  weights: [0.2, 0.35, 0.15, 0.3],
  means: [[0, 0, 0], [3, 0, 1], [0, 3, -1], [2, 2, 3]],
  covariances: [1, 1.5, 2, 2.5].map((variance) => [[variance, 0.5, 0], [0.5, 2, -0.4], [0, -0.4, 1]]),
};

/** In the order of the notebook's tuples. */
const tuple = ({ weights, means, covariances }: Snapshot): unknown[] =>
  covariances ? [weights, means, covariances] : [weights, means];

function run({ steps, Mixture }: Library, rows: number[][], options: FitOptions): object {
  const snapshots = [...steps(rows, { ...PLAIN, ...options })];
  const path = snapshots.filter(({ phase }) => phase !== "E");
  const firstESteps = snapshots.filter(({ phase }) => phase === "E").slice(0, 2);

  const logDensities = ({ means, covariances }: Snapshot): number[][] => {
    const components = means.map((mean, k) =>
      Mixture.fromParameters(
        covariances
          ? { means: [mean], covariances: (covariances as number[][][]).slice(k, k + 1) }
          : { means: [mean], family: "bernoulli" },
      ),
    );
    return components.map((component) => component.scoreSamples(rows));
  };

  return {
    path: path.map(tuple),
    logLikelihoods: path.map(({ logLikelihood }) => logLikelihood),
    logDensities: firstESteps.map(logDensities),
    responsibilities: firstESteps.map(({ responsibilities }) => responsibilities),
  };
}

export function reference(library: Library, faithful: number[][], digits: number[][]): object {
  const { rows } = library.Mixture.fromParameters(MADE_UP).sample(100);
  // The plain product underflows from the textbook's faint start, as the notebook shows. From `"random"` it does not.
  const book: FitOptions = { k: 3, family: "bernoulli", init: "book" };
  const smoother = library.fit(digits, { ...PLAIN, ...book, regularization: MORE_SMOOTHING, maxIterations: 1 });
  return {
    faithful: run(library, faithful, { k: 2, init: FAITHFUL_START, maxIterations: ITERATIONS }),
    madeUp: { rows, ...run(library, rows, { k: 4, init: MADE_UP, maxIterations: 3 }) },
    digits: run(library, digits, { ...book, regularization: SMOOTHING, maxIterations: ITERATIONS }),
    smoothing: SMOOTHING,
    smoother: { smoothing: MORE_SMOOTHING, parameters: [smoother.weights, smoother.means] },
  };
}
