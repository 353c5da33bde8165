import { at } from "./arrays.ts";

/** Seeded random numbers that owe nothing to the code being timed. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** A Weyl sequence, scrambled by MurmurHash3's finaliser. It never returns either end. */
  uniform(low = 0, high = 1): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + ((high - low) * (((bits ^ (bits >>> 16)) >>> 0) + 0.5)) / 2 ** 32;
  }

  /** A standard normal, by the Box–Muller transform. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  pick<T>(choices: readonly T[]): T {
    return at(choices, Math.floor(this.uniform(0, choices.length)));
  }
}
