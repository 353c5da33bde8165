/** Exercises whose answer is a number. A kind gives nothing if its dice have made a dull question, and is thrown again. */

import { ask, type Dice, entry, type Kind, type Snapshot } from "./task.ts";

/** Four points on a line, and two means among them. */
function line(dice: Dice): { points: number[][]; means: number[] } {
  let x = dice.pick(-4, 0);
  const points = [0, 1, 2, 3].map(() => {
    x += dice.pick(1, 3);
    return [x];
  });
  return { points, means: [entry(points, 0, 0) + dice.pick(-0.75, 0.75, 1.5), x - dice.pick(0.5, 1.5)] };
}

/** One iteration of EM on such points. */
async function iteration(dice: Dice): Promise<[Snapshot, Record<string, number | number[]>]> {
  const after = await ask({ figure: "by-hand", ...line(dice), variances: [4, 4], step: 2 });
  const shares = after.shares.map((row) => entry(row, 0));
  return [
    after,
    { points: after.points, shares, count: shares.length * entry(after.weights, 0), mean: entry(after.means, 0, 0) },
  ];
}

export const SUMS: Record<string, Kind> = {
  async share(dice) {
    const [weight, probe] = [dice.pick(0.2, 0.8, 0.1), dice.pick(0.5, 2.5, 0.5)];
    const weights = [weight, 1 - weight];
    const { responsibilities, logDensity } = await ask({
      figure: "density",
      means: [0, 3],
      deviations: [1, 1.5],
      weights,
      probe,
    });
    const [total, share] = [Math.exp(logDensity), entry(responsibilities, 0)];
    const densities = weights.map((weight, k) => (entry(responsibilities, k) * total) / weight);
    if (Math.abs(share - 0.5) > 0.4) return undefined;
    return { values: { probe, weights, densities, product: share * total, total, share }, answer: [share, 0.011] };
  },

  async parameters(dice) {
    const k = dice.pick(2, 9);
    const total = entry((await ask({ figure: "covariance", k, iterations: 0 })).parameterCounts, 0);
    return { values: { k, total }, answer: [total, 0] };
  },

  async correlation(dice) {
    const { covariances, weights } = await ask({
      figure: "covariance",
      rotate: dice.pick(-75, 75, 10),
      stretch: dice.pick(2, 5),
    });
    const long = weights.indexOf(Math.max(...weights));
    const [xx, xy, yy] = [
      entry(covariances, long, 0, 0),
      entry(covariances, long, 0, 1),
      entry(covariances, long, 1, 1),
    ];
    const correlation = xy / Math.sqrt(xx * yy);
    return { values: { xx, xy, yy, correlation }, answer: [correlation, 0.015] };
  },

  async guessMean(dice) {
    const figure = { figure: "by-hand", ...line(dice), variances: [1, 1], controls: "none" } as const;
    const start = { ...figure, means: [entry(figure.means, 0) - dice.pick(1, 2, 0.5), entry(figure.means, 1)] };
    const mean = entry((await ask({ ...start, step: 2 })).means, 0, 0);
    return {
      values: { mean },
      figure: { ...start, iterations: 0 },
      solution: () => ({ iterations: 1, step: 2 }),
      answer: [mean, 0.5],
    };
  },

  async mean(dice) {
    const [after, values] = await iteration(dice);
    return { values, answer: [entry(after.means, 0, 0), 0.025] };
  },

  async variance(dice) {
    const [after, values] = await iteration(dice);
    const variance = entry(after.covariances, 0);
    return { values: { ...values, variance }, answer: [variance, 0.05] };
  },

  async pixels(dice) {
    const { means } = await ask({ figure: "generator" });
    const chances = [0, 1].map(() => entry(means, 0, dice.pick(150, 630)));
    const both = entry(chances, 0) * (1 - entry(chances, 1));
    return chances.every((chance) => chance > 0.1) ? { values: { chances, both }, answer: [both, 0.007] } : undefined;
  },

  async logs(dice) {
    const { responsibilities, logDensity } = await ask({
      figure: "digits",
      iterations: 1,
      step: 1,
      row: dice.pick(0, 599),
    });
    const [logs, share] = [
      responsibilities.map((share) => Math.log(share) + logDensity),
      Math.max(...responsibilities),
    ];
    const differences = logs.map((log) => log - Math.max(...logs));
    return share < 0.95 ? { values: { logs, differences, share }, answer: [share, 0.011] } : undefined;
  },

  async centre(dice) {
    const { points, means } = line(dice);
    const centre = entry((await ask({ figure: "kmeans", k: 2, points, means, step: 2 })).centers, 0, 0);
    return { values: { points: points.flat(), means, centre }, answer: [centre, 0.011] };
  },

  async distortion(dice) {
    const { points, means } = line(dice);
    const { distortion } = await ask({ figure: "kmeans", k: 2, points, means, step: 1 });
    return { values: { points: points.flat(), means, distortion }, answer: [distortion, 0.051] };
  },

  async bic(dice) {
    const k = dice.pick(2, 5);
    const { logLikelihood, rowCount } = await ask({
      data: ["overlapping", "groups", "unequal", "moons"][dice.pick(0, 3)],
      k,
      seed: dice.pick(0, 99),
      step: "end",
    });
    const count = entry((await ask({ figure: "covariance", k, iterations: 0 })).parameterCounts, 0);
    const bic = -2 * logLikelihood + count * Math.log(rowCount);
    return { values: { k, logLikelihood, rowCount, count, bic }, answer: [bic, 1] };
  },

  async touch(dice) {
    const [start, step] = [dice.pick(0.2, 1.6, 0.1), 2];
    const [before, after] = [
      await ask({ figure: "bound", start, step }),
      await ask({ figure: "bound", start, step: step + 1 }),
    ];
    return {
      values: { bound: before.bound, divergence: before.divergence, next: after.bound },
      answer: [after.bound, 0.06],
    };
  },

  async fill(dice) {
    const { means, covariances, cells, guesses } = await ask({
      figure: "gaps",
      pattern: "high",
      seed: dice.pick(1, 999),
      step: 21,
    });
    const row = cells.findIndex(([, y]) => y === undefined);
    const [xx, xy, y] = [entry(covariances, 0, 0, 0), entry(covariances, 0, 0, 1), entry(guesses, row, 1)];
    return { values: { mean: means.flat(), xx, xy, x: entry(cells, row, 0), y }, answer: [y, 0.025] };
  },

  async shrink(dice) {
    const { estimates, cells } = await ask({
      figure: "gaps",
      pattern: "high",
      missing: dice.pick(0.2, 0.7, 0.05),
      seed: dice.pick(1, 999),
    });
    const seen = cells.filter((row) => !row.includes(undefined)).length;
    const [before, after] = [entry(estimates, 1, 4), entry(estimates, 2, 4)];
    return { values: { seen, rowCount: cells.length, before, after }, answer: [after, 0.011] };
  },

  async twins(dice) {
    const [weight, mean] = [dice.pick(0.15, 0.85, 0.1), dice.pick(-2, 3)];
    const weights = [weight, 1 - weight];
    const share = entry((await ask({ figure: "by-hand", means: [mean, mean], weights, step: 1 })).shares, 0, 0);
    return { values: { weights, mean, share }, answer: [share, 0.006] };
  },

  async members(dice) {
    const k = dice.pick(2, 4);
    const { weights, rowCount } = await ask({ data: "penguins", k, seed: dice.pick(0, 99), step: "end" });
    const count = rowCount * entry(weights, 0);
    return { values: { k, rowCount, weight: entry(weights, 0), count }, answer: [count, 1] };
  },
};
