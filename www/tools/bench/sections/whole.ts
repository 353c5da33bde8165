/** Gaps, weights, further structures and the other families, each on rows drawn from a mixture of its own. */

import type { FitOptions, MixtureParameters } from "../../../lib/types.ts";
import { list, sum } from "../arrays.ts";
import { check, checkClose } from "../check.ts";
import { Random } from "../random.ts";
import type { Section } from "../section.ts";
import { figure, type Row } from "../table.ts";
import { ITERATIONS, time } from "../timing.ts";

const [COLUMNS, K] = [10, 5];

export const whole: Section = async function* ({ library: { fit, Mixture }, seed }) {
  const random = new Random(seed);
  const each = <T>(make: () => T): T[][] => list(K, () => list(COLUMNS, make));
  const round = { covariance: "spherical", covariances: list(K, () => 1) } as const;
  const bells = { ...round, means: each(() => 1.5 * random.normal()) };
  const chances = (likeliest: number): number[] => list(4, (at) => (at === likeliest ? 0.7 : 0.1));
  const categories = list(COLUMNS, () => ["a", "b", "c", "d"]);
  const cases: [name: string, truth: MixtureParameters, options: Partial<FitOptions>, gaps?: number][] = [
    ["full", bells, {}],
    ["full, row weights", bells, { rowWeights: [] }],
    ["full, a tenth missing", bells, {}, 0.1],
    ["full, a third missing", bells, {}, 1 / 3],
    ["diag, a tenth missing", bells, { covariance: "diag" }, 0.1],
    ["VVE", bells, { covariance: "VVE" }],
    ["student", { ...bells, family: "student", degreesOfFreedom: 4 }, {}],
    ["poisson", { family: "poisson", means: each(() => random.uniform(1, 12)) }, {}],
    [
      "categorical",
      { family: "categorical", categories, probabilities: each(() => chances(random.pick([0, 1, 2, 3]))) },
      {},
    ],
  ];
  const rows: Row[] = cases.map(([name, parameters, own, gaps = 0]) => {
    const truth = Mixture.fromParameters({ ...parameters, allowMissing: true });
    const prepare = (count: number): ((more: Partial<FitOptions>) => number) => {
      const drawn = truth
        .sample(count, { seed })
        .rows.map((row) => row.map((x) => (random.uniform() < gaps ? NaN : x)));
      const rowWeights = own.rowWeights && list(count, () => random.uniform(0.5, 1.5));
      const options = { ...own, k: K, seed, family: parameters.family, allowMissing: gaps > 0, rowWeights };
      const total = (scores: number[]): number => sum(scores.map((score, row) => score * (rowWeights?.[row] ?? 1)));
      return (more) => {
        const { ms, answer } = time(() => fit(drawn, { ...options, ...more }));
        checkClose(name, answer.logLikelihood, total(answer.scoreSamples(drawn)));
        const gain = answer.logLikelihood - total(truth.scoreSamples(drawn));
        check(name, "starts" in more || gain > 0, `the fit is ${-gain} below the true mixture`);
        return ms;
      };
    };
    const [small, large] = [prepare(500), prepare(50_000)];
    const run = (maxIterations: number): number => large({ starts: 1, tolerance: 0, maxIterations });
    const iteration = (run(1 + ITERATIONS) - run(1)) / ITERATIONS;
    return { kind: name, iteration: figure(iteration), fit: figure(large({})), "fit of 500 rows": figure(small({})) };
  });
  yield {
    caption: `Milliseconds on 50,000 × ${COLUMNS}, with K = ${K}. Each fit beats the mixture that made its rows.`,
    rows,
  };
};
