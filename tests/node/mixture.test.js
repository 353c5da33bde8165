import assert from "node:assert/strict";
import { test } from "node:test";
import { fit } from "mixscope";
import { assertClose, assertShares, bits, blobs, everyKind, range, sum } from "./support.js";

for (const [kind, rows, options] of everyKind()) {
  const model = fit(rows, options);

  test(`${kind}: labels, shares and scores agree with each other and with the fit`, () => {
    const shares = model.predictProba(rows);
    assertShares(shares);
    assert.deepEqual(
      model.predict(rows),
      shares.map((row) => row.indexOf(Math.max(...row))),
    );
    assertClose(sum(model.scoreSamples(rows)), model.logLikelihood);
  });

  test(`${kind}: a sample is seeded, and each label's rows come from its component`, () => {
    assert.deepEqual(model.sample(5), model.sample(5, { seed: 0 }));
    assert.notDeepEqual(model.sample(5), model.sample(5, { seed: 1 }));
    assert.deepEqual(model.sample(0), { rows: [], labels: [] });
    const sample = model.sample(20_000);
    const refitted = fit(sample.rows, { ...options, init: model });
    for (const name of ["weights", "means", "covariances"].filter((name) => model[name])) {
      assertClose(refitted[name], model[name], name, name === "weights" ? 0.02 : 0.1);
    }
    assert.ok(model.predict(sample.rows).filter((label, row) => label === sample.labels[row]).length > 19_800);
  });

  test(`${kind}: a row that is all hidden is filled with the overall mean`, () => {
    const mean = rows[0].map((_, column) => sum(model.weights.map((weight, k) => weight * model.means[k][column])));
    assertClose(model.impute([mean.map(() => NaN), rows[0]]), [mean, rows[0]]);
  });
}

test("a hidden number is filled by each component's regression, weighted by its share of what was seen", () => {
  const model = fit(blobs(90, 2, 2), { k: 2 });
  const seen = 6;
  const parts = model.means.map(([x, y], k) => {
    const [[variance, covariance]] = model.covariances[k];
    const share = (model.weights[k] * Math.exp(-((seen - x) ** 2) / (2 * variance))) / Math.sqrt(variance);
    return { share, guess: y + (covariance / variance) * (seen - x) };
  });
  const expected = sum(parts.map(({ share, guess }) => share * guess)) / sum(parts.map(({ share }) => share));
  assertClose(model.impute([[seen, NaN]]), [[seen, expected]]);
});

test("hidden bits are filled from the component that the others point to", () => {
  const model = fit(bits(90, 60, 3), { family: "bernoulli", k: 3 });
  const pattern = range(60, (column) => Number(column % 3 === 0));
  const [filled] = model.impute([pattern.map((bit, column) => (column < 30 ? bit : NaN))]);
  assert.deepEqual(filled.map(Math.round), pattern);
});

test("rows unlike any in training get finite scores, and shares that sum to 1", () => {
  const points = fit(
    blobs(90, 2, 3).map((row) => [...row, 7]),
    { k: 3 },
  );
  const blank = bits(90, 9, 3).map((row) => [...row, 0]);
  const inked = (regularization) => [fit(blank, { family: "bernoulli", k: 3, regularization }), range(10, () => 1)];
  for (const [model, row] of [
    [points, [1e9, 0, 7]],
    [points, [1e308, -1e308, 7]],
    [points, [0, 0, 8]],
    inked(0.1),
    inked(0),
  ]) {
    assertShares(model.predictProba([row]));
    assert.ok(Number.isFinite(model.scoreSamples([row])[0]));
  }
});

test("editing a mixture's arrays, or using another mixture, changes no prediction", () => {
  const rows = blobs(90, 2, 3);
  const model = fit(rows, { k: 3 });
  const before = model.predictProba(rows);
  model.weights.fill(0);
  model.means.reverse();
  model.toJSON().means[0].fill(0);
  fit(rows, { k: 2 }).predict(rows);
  assert.deepEqual(model.predictProba(rows), before);
});
