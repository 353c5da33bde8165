/** Exercises in which the reader sets a figure, and the page tests what it shows. */

import { ask, entry, firstThat, type Kind, type Snapshot } from "./task.ts";

export const SEARCHES: Record<string, Kind> = {
  async border(dice) {
    const [weight, means] = [dice.pick(0.2, 0.8, 0.1), [dice.pick(-1, 1), dice.pick(4, 6)]];
    const deviations = [dice.pick(0.9, 1.5, 0.3), dice.pick(1.2, 2, 0.4)];
    const figure = {
      figure: "density",
      means,
      deviations,
      weights: [weight, 1 - weight],
      probe: -2,
      panels: "curves",
      controls: "none",
    } as const;
    const answer = ({ responsibilities }: Snapshot): boolean => Math.abs(entry(responsibilities, 0) - 0.5) < 0.08;
    const solution = () => firstThat((at) => ({ ...figure, probe: (10 * entry(means, 0) + at) / 10 }), answer);
    return { values: {}, figure, answer, solution };
  },

  async doubt(dice) {
    const figure = {
      figure: "generator",
      digit: 3 * dice.pick(0, 2),
      count: dice.pick(60, 150),
      pixel: 0,
      panels: "average pixel",
      controls: "none",
    } as const;
    const distances = (await ask(figure)).means.flat().map((chance) => Math.abs(chance - 0.5));
    const solution = () => ({ pixel: distances.indexOf(Math.min(...distances)) });
    return { values: {}, figure, answer: ({ chance }) => Math.abs(chance - 0.5) <= 0.05, solution };
  },

  async unlucky(dice) {
    const seed = dice.pick(10, 999);
    const figure = { figure: "digits", seed, step: "end", panels: "masters", controls: "seed" } as const;
    const answer = ({ accuracy }: Snapshot): boolean => accuracy < 0.8;
    if (answer(await ask(figure))) return undefined;
    return { values: {}, figure, answer, solution: () => firstThat((at) => ({ ...figure, seed: seed + at }), answer) };
  },

  async overshoot(dice) {
    const means = [dice.pick(-4.5, -3, 0.5), dice.pick(0, 4, 0.5)];
    const figure = { figure: "landscape", means, step: "end", panels: "map", controls: "rate" } as const;
    const answer = ({ gradientFalls }: Snapshot): boolean => gradientFalls > 0;
    return {
      values: {},
      figure,
      answer,
      solution: () => firstThat((at) => ({ ...figure, rate: Math.min(6, 3 + at / 4) }), answer),
    };
  },

  async trap(dice) {
    const seed = dice.pick(0, 999);
    const figure = { data: "groups", k: 4, seed, step: "end", panels: "points", controls: "reset" };
    const best = (await ask({ figure: "pitfalls", pitfall: "optimum", remedy: true, step: "end" })).logLikelihood;
    const answer = ({ logLikelihood }: Snapshot): boolean => logLikelihood < best - 20;
    if (answer(await ask(figure))) return undefined;
    return {
      values: {},
      figure,
      answer,
      solution: () => firstThat((at) => ({ ...figure, means: null, init: "random", seed: seed + at }), answer),
    };
  },
};
