/** Answers from scikit-learn, SciPy and flexmix. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit } from "mixscope";
import { assertClose, bookDigits, counts, range, readJson, sum, table } from "./support.js";

const TEXTBOOK = { regularization: 0, tolerance: 0 };
const digits = bookDigits();

function assertMatches(rows, options, { firstResponsibilities, ...expected }) {
  const model = fit(rows, { ...options, ...TEXTBOOK, maxIterations: expected.iterations });
  for (const [name, value] of Object.entries(expected)) assertClose(model[name], value, name);
  if (firstResponsibilities) assertClose(model.predictProba(rows.slice(0, 3)), firstResponsibilities, "shares");
}

for (const example of readJson("tests/data/reference/gaussian.json").cases) {
  const { file, columns, k, covariance, init, after, bestLogLikelihood } = example;
  const rows = table(file, columns);

  test(`${file}, ${covariance}: iterations match scikit-learn`, () => {
    assert.equal(after.length, 3);
    for (const expected of after) assertMatches(rows, { k, covariance, init }, expected);
  });

  test(`${file}, ${covariance}: default fits reach the best known likelihood`, () => {
    for (const seed of range(20)) {
      const { logLikelihood, warnings } = fit(rows, { k, covariance, seed });
      assert.ok(logLikelihood > bestLogLikelihood - 0.1, `seed ${seed}: ${logLikelihood}`);
      assert.deepEqual(warnings, []);
    }
  });
}

test("a Bernoulli iteration matches SciPy and flexmix", () => {
  const { k, init, initLogLikelihood, firstResponsibilities, after } = readJson("tests/data/reference/bernoulli.json");
  for (const expected of [{ iterations: 0, logLikelihood: initLogLikelihood, firstResponsibilities }, ...after]) {
    assertMatches(digits.rows, { family: "bernoulli", k, init }, expected);
  }
});

test("densities and responsibilities in one dimension match SciPy", () => {
  const { weights, means, deviations, x, density, responsibilities } = readJson("tests/data/reference/density.json");
  const init = { weights, means: means.map((mean) => [mean]), covariances: deviations.map((value) => value ** 2) };
  const model = fit(x, { k: weights.length, covariance: "spherical", init, maxIterations: 0 });
  assertClose(model.scoreSamples(x).map(Math.exp), density);
  assertClose(model.predictProba(x), responsibilities);
});

test("default fits sort 92% of the textbook's digits, in the median of 20 seeds", () => {
  const accuracies = range(20, (seed) => {
    const clusters = fit(digits.rows, { family: "bernoulli", k: 3, seed }).predict(digits.rows);
    const majority = (cluster) => Math.max(0, ...counts(digits.labels.filter((_, row) => clusters[row] === cluster)));
    return sum(range(3, majority)) / clusters.length;
  });
  assert.ok(accuracies.sort((a, b) => a - b)[9] >= 0.92, `${accuracies}`);
});
