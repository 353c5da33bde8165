/** Exercises that ask for a prediction. A figure that is shown has no run ahead of it, so nothing in it gives the answer away. */

import { ask, entry, type Kind } from "./task.ts";

/** Whether BIC prefers one more component. */
const prefers =
  (data: string): Kind =>
  async (dice) => {
    const k = dice.pick(1, 5);
    const settings = { data, seed: dice.pick(0, 99), step: "end" };
    const [fewer, more] = [await ask({ ...settings, k }), await ask({ ...settings, k: k + 1 })];
    const [gain, charge] = [2 * (more.logLikelihood - fewer.logLikelihood), 6 * Math.log(more.rowCount)];
    const likelihoods = [fewer.logLikelihood, more.logLikelihood];
    return gain > 0
      ? { values: { k, rowCount: more.rowCount, likelihoods, gain, charge }, answer: gain > charge ? "more" : "fewer" }
      : undefined;
  };

export const CHOICES: Record<string, Kind> = {
  async heavier(dice) {
    const start = { init: "random", seed: dice.pick(10, 999), panels: "points", controls: "none" };
    const { weights } = await ask({ ...start, iterations: 1, step: 2 });
    const lead = entry(weights, 0) - entry(weights, 1);
    if (Math.abs(lead) < 0.15) return undefined;
    return {
      values: { weights },
      figure: { ...start, iterations: 0 },
      solution: () => ({ iterations: 1, step: 1 }),
      answer: lead > 0 ? "1" : "2",
    };
  },

  prefers: prefers("groups"),
  penguins: prefers("penguins"),

  async hill(dice) {
    const figure = {
      figure: "bound",
      start: dice.pick(-1, 1, 2) * dice.pick(0.8, 6, 0.2),
      panels: "bound",
      controls: "none",
    } as const;
    const end = entry((await ask({ ...figure, step: "end" })).means, 0, 0);
    return { values: { end }, figure, solution: () => ({ step: "end" }), answer: end < 0 ? "left" : "right" };
  },

  async peak(dice) {
    const means = [dice.pick(-4.5, 4.5, 0.5), dice.pick(-4.5, 4.5, 0.5)];
    const figure = { figure: "landscape", means, panels: "map", controls: "none" } as const;
    const end = (await ask({ ...figure, step: "end" })).means.flat();
    if (means[0] === means[1]) return undefined;
    return {
      values: { means, end },
      figure,
      solution: () => ({ step: "end" }),
      answer: entry(end, 0) < entry(end, 1) ? "upper" : "lower",
    };
  },
};
