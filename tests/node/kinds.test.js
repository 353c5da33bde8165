/** Ordinary kinds of table with planted groups, fitted with default options. */

import assert from "node:assert/strict";
import { test } from "node:test";
import * as mixscope from "mixscope";
import { equal, judge, kinds, rating } from "../data/hard/kinds.mjs";
import { range } from "./support.js";

const corner = (r, group) => [[0, 6, 0][group] + r.normal(), [0, 0, 6][group] + r.normal()];
/** A reflection, which spreads the first column over all of them. */
const slanted = (row) => row.map((value) => value - (2 * row.reduce((sum, other) => sum + other)) / row.length);

/** The same faults in other sizes, columns and units. */
const RELATIVES = {
  "one column of thirty separates": { sizes: equal(2, 200), row: (r, g) => r.noise(30).with(17, 6 * g + r.normal()) },
  "a slanted direction separates": {
    sizes: equal(2, 150),
    row: (r, g) => slanted([6 * g + r.normal(), ...r.noise(9)]),
  },
  "sixty-four groups in mixed units": {
    sizes: equal(64, 30),
    agreement: 0.995,
    row: (r, g) => [g % 4, (g >> 2) % 4, g >> 4].map((place, j) => 1000 ** j * (8 * place + r.normal())),
  },
  "a rare group in a large table": {
    sizes: [10_000, 10_000, 15],
    agreement: 0.9999,
    row: (r, g) => corner(r, g).map((value, j) => value + 6 * (g === j + 1)),
  },
  "just enough wide rows": { sizes: [50, 80], row: (r, g) => r.noise(30).map((value) => value + 2 * g) },
  "a small group in five columns": {
    sizes: [200, 200, 8],
    agreement: 0.99,
    choose: [3],
    row: (r, g) => r.noise(5).map((value, j) => value + 12 * (g === j + 1)),
  },
  "departures on the hour": {
    sizes: equal(2, 200),
    row: (r, g) => {
      const start = 1.7e9 + 3600 * Math.round(48 * r.uniform());
      return [start, start + Math.round([20, 90][g] + 5 * r.normal())];
    },
  },
  "a flag that is set once": { sizes: equal(3, 100), choose: [3], row: (r, g, n) => [...corner(r, g), +(n === 7)] },
  "a common flag": {
    sizes: equal(2, 300),
    choose: [2],
    row: (r, g) => [5 * g + r.normal(), r.normal(), +(r.uniform() < 0.3)],
  },
  "groups that differ only in flags": {
    sizes: equal(4, 60),
    row: (r, g) => [r.normal(), g & 1, g >> 1, +(g === 0), +(g === 3)],
  },
  "two slipped decimal points": {
    sizes: equal(2, 150),
    agreement: 0.8,
    row: (r, g, n) =>
      [[160, 185][g] + 5 * r.normal(), [55, 85][g] + 6 * r.normal()].map(
        (value, j) => value * (n === [3, 200][j] ? 10 : 1),
      ),
  },
  "thousands of sharp ratings": {
    sizes: equal(2, 1500),
    choose: [2],
    row: (r, g) => range(2, () => rating([2, 4][g] + 0.3 * r.normal())),
  },
  "an unrelated category in four one-hot columns": {
    sizes: equal(3, 150),
    row: (r, g) => [7 * g + r.normal(), r.normal(), ...[0, 0, 0, 0].with(Math.floor(4 * r.uniform()), 1)],
  },
  "values to two significant figures": {
    sizes: [100, 100, 400],
    row: (r, g) => [+([1, 2, 500][g] * (1 + 0.06 * r.normal())).toPrecision(2)],
  },
  "thirty rows of noise": { sizes: [30], choose: [1], row: (r) => r.noise(3) },
};

for (const [name, kind] of Object.entries({ ...kinds, ...RELATIVES })) {
  test(`the defaults are right on ${name}`, () => {
    const draws = kind.sizes.length > 50 ? 2 : 4;
    assert.deepEqual(
      range(draws, (seed) => judge(mixscope, kind, seed)),
      range(draws, () => undefined),
    );
  });
}
