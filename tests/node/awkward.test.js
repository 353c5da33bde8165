/** Generated relatives of the hard inputs, so that each kind of fault is covered and not only one file. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, Mixture, steps } from "mixscope";
import { adjustedRand, assertClose, assertShares, blobs, noise, range, refusal, SHAPES, sum } from "./support.js";

const GROUPS = range(150, (row) => row % 3);
const withColumns = (rows, extra) => rows.map((row, index) => [...row, ...extra(index, row)]);

/** Each makes rows from a seed, and gives a k. The first 150 rows fall into `GROUPS`. */
const GROUPED = {
  "collinear columns with an offset": [3, (seed) => blobs(150, 2, 3, seed).map(([a, b]) => [a + 1e6, b, a + b])],
  "a repeated column": [3, (seed) => withColumns(blobs(150, 2, 3, seed), (_, [a]) => [a])],
  "a constant with rounding noise": [
    3,
    (seed) => withColumns(blobs(150, 2, 3, seed), (n) => [n % 2 ? 0.3 : 0.1 + 0.2]),
  ],
  "one-hot columns for the groups": [
    3,
    (seed) => withColumns(blobs(150, 2, 3, seed), (n) => range(3, (c) => +(n % 3 === c))),
  ],
  "a flag unrelated to the groups": [3, (seed) => withColumns(blobs(150, 2, 3, seed), (n) => [n % 2])],
  "one-hot columns unrelated to the groups": [
    3,
    (seed) => withColumns(blobs(150, 2, 3, seed), (n) => [n % 2, 1 - (n % 2)]),
  ],
  "each row five times": [3, (seed) => range(5, () => blobs(30, 2, 3, seed)).flat()],
  "units of 1e-120": [3, (seed) => blobs(150, 3, 3, seed).map((row) => row.map((value) => value * 1e-120))],
};
for (const marker of [-9999, 1e8, 1e9, 1e15, 1e30, 1e100]) {
  const marked = (k, rowsOf) => [k, (seed) => [...blobs(150, 4, 3, seed), ...rowsOf(blobs(8, 4, 3, seed + 9))]];
  const whole = (count) => marked(4, () => range(count, () => range(4, () => marker)));
  Object.assign(GROUPED, {
    [`${marker} across one row`]: whole(1),
    [`${marker} across half the rows`]: whole(150),
    [`${marker} across most rows`]: whole(200),
    [`${marker} in one column of several rows`]: marked(4, (rows) => rows.map((row) => row.with(1, marker))),
    [`${marker} in different columns`]: marked(5, (rows) => range(2, (n) => rows[n].with(n, marker))),
  });
}

/** These have no groups to find, but must still give a sound model. */
const UNGROUPED = {
  "Cauchy tails": [3, (seed) => noise(200, 4, seed).map(([a, b, c, d]) => [a / b, c / d])],
  "values over twenty orders of magnitude": [
    3,
    (seed) => noise(200, 3, seed).map((row) => row.map((x) => Math.exp(8 * x))),
  ],
  "more columns than rows": [3, (seed) => blobs(18, 30, 3, seed)],
  "one row for each component": [3, (seed) => blobs(3, 2, 3, seed)],
  "two distinct rows": [2, () => range(40, (n) => [n % 2, 5 * (n % 2)])],
  "a single row": [1, () => [[1, 2]]],
  "a marker and no component to spare": [1, (seed) => [...blobs(150, 3, 3, seed), [1e9, 1e9, 1e9]]],
};

function assertSound(model, rows) {
  assert.ok([model.weights, model.means, model.covariances, model.bic].flat(3).every(Number.isFinite));
  assertShares(model.predictProba(rows));
  const scores = model.scoreSamples(rows);
  assertClose(sum(scores), model.logLikelihood, `${model.covariance}: the sum of the scores`, 1e-3);
  assert.deepEqual(Mixture.fromJSON(JSON.stringify(model)).scoreSamples(rows), scores);
}

function assertClimbs(rows, options) {
  const run = steps(rows, { ...options, starts: 1, tolerance: 0, maxIterations: 10 });
  const objectives = Array.from(run, ({ objective }) => objective);
  assert.ok(
    objectives.slice(1).every((objective, step) => objective > objectives[step] - 1e-6 * rows.length),
    `${objectives}`,
  );
}

for (const [name, [k, make]] of Object.entries({ ...GROUPED, ...UNGROUPED })) {
  test(`rows with ${name} give a sound fit in every shape`, () => {
    for (const seed of range(3)) {
      const rows = make(seed);
      for (const covariance of SHAPES) {
        const model = fit(rows, { k, covariance, seed });
        assertSound(model, rows);
        if (name in GROUPED) {
          const agreement = adjustedRand(model.predict(rows.slice(0, 150)), GROUPS);
          assert.ok(agreement > 0.9, `${covariance}, seed ${seed}: ${agreement}`);
        }
        for (const init of ["kmeans++", "random"]) assertClimbs(rows, { k, covariance, seed, init });
      }
    }
  });
}

test("a component on a marker has that very marker as its mean", () => {
  for (const seed of range(20)) {
    const { means } = fit([...blobs(30, 2, 1, seed), [1e30, -1e15]], { k: 2 });
    assert.deepEqual(
      means.find(([first]) => first > 100),
      [1e30, -1e15],
    );
  }
});

test("a marker does not blur a column that is mostly 0", () => {
  const rows = noise(150, 1).map(([x], row) => [x, row % 3 ? 0 : 10 + x / 10]);
  const model = fit([...rows, [1e9, 1e9]], { k: 3, covariance: "diag" });
  assert.equal(adjustedRand(model.predict(rows), GROUPS.map(Math.sign)), 1);
  assert.ok(model.covariances.every(([, variance]) => variance < 0.1));
});

test("a column that varies only by rounding noise is ignored", () => {
  const rows = GROUPED["a constant with rounding noise"][1](0);
  assert.deepEqual(fit(rows, { k: 3 }).ignoredColumns, [2]);
});

test("a collapse is a warning with the floor, and an error without it", () => {
  const rows = GROUPED["a repeated column"][1](0);
  assert.deepEqual(
    fit(rows, { k: 1 }).warnings.map(({ code, component }) => [code, component]),
    [["collapsed", 0]],
  );
  assert.throws(() => fit(rows, { k: 1, regularization: 0 }), refusal("collapsed", /Component 1 .*regularization/));
});
