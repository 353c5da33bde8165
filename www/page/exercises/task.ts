/** What an exercise is. Its words are in index.html, and its numbers come from figures that nobody sees. */

import type { FigureSnapshot, MixScopeProps } from "../../element/public.ts";

/** The snapshot of a figure that has whichever facts are asked of it. */
export type Snapshot = { [Fact in keyof FigureSnapshot]-?: NonNullable<FigureSnapshot[Fact]> };

export interface Task {
  /** For the blanks in the question and in its explanation. */
  values: Record<string, number | number[]>;
  /** A figure to show with the question. */
  figure?: MixScopeProps;
  /** What to change in that figure to show the answer. */
  solution?(): MixScopeProps | Promise<MixScopeProps>;
  /** A number and how near to it is right, or the value of the right choice, or a test of the figure. */
  answer: [exact: number, within: number] | string | ((snapshot: Snapshot) => boolean);
}

export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2545f491);
  }

  /** From `least` to `most`, in such steps. */
  pick(least: number, most: number, step = 1): number {
    // MurmurHash3's mixing of a counter, so that neighbouring seeds have nothing in common.
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    const steps = Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (Math.round((most - least) / step) + 1));
    return Number((least + steps * step).toFixed(6));
  }
}

export type Kind = (dice: Dice) => Promise<Task | undefined>;

/** Runs a figure out of sight. */
export async function ask(settings: MixScopeProps): Promise<Snapshot> {
  const figure = Object.assign(document.createElement("mix-scope"), { hidden: true, controls: "none" }, settings);
  try {
    await document.body.appendChild(figure).ready;
    return figure.snapshot as Snapshot;
  } finally {
    figure.remove();
  }
}

/** The first of the settings for 0, 1, 2 and so on whose figure passes a test. */
export async function firstThat(
  settingsOf: (attempt: number) => MixScopeProps,
  passes: (snapshot: Snapshot) => boolean,
): Promise<MixScopeProps> {
  let attempt = 0;
  while (attempt < 200 && !passes(await ask(settingsOf(attempt)))) attempt++;
  return settingsOf(attempt);
}

/** An entry of nested lists. */
export function entry(lists: unknown, ...path: number[]): number {
  return path.reduce((inner, at) => (inner as unknown[])[at], lists) as number;
}
