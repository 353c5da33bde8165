/** Mixtures from a caller's own numbers. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, fitAsync, Mixture, steps } from "mixscope";
import { assertClose, everyKind, JUNK, readJson, refusal, sum } from "./support.js";

const PAIR = {
  weights: [0.25, 0.75],
  means: [
    [0, 0],
    [5, 0],
  ],
  covariances: [0.7, 3],
};
const parametersOf = ({ weights, means, covariances }) => [weights, means, covariances];

test("densities and responsibilities are SciPy's", () => {
  const { weights, means, deviations, x, density, responsibilities } = readJson("tests/data/reference/density.json");
  const covariances = deviations.map((deviation) => deviation ** 2);
  const model = Mixture.fromParameters({
    weights,
    means: means.map((mean) => [mean]),
    covariances,
    covariance: "spherical",
  });
  assertClose(model.scoreSamples(x).map(Math.exp), density);
  assertClose(model.predictProba(x), responsibilities);
});

for (const [kind, rows, options] of everyKind()) {
  test(`${kind}: a fit's parameters make a mixture that scores alike, and can be saved`, () => {
    const data = rows.map((row) => [...row, 1]);
    const fitted = fit(data, options);
    const { weights, means, covariances, family, covariance, ignoredColumns, k } = fitted;
    const model = Mixture.fromParameters({ weights, means, covariances, family, covariance, ignoredColumns, k });
    assertClose(model.scoreSamples(data), fitted.scoreSamples(data));
    assert.deepEqual([model.logLikelihood, model.bic, model.warnings], [0, 0, []]);
    assert.deepEqual(Mixture.fromJSON(JSON.stringify(model)).sample(5), model.sample(5));

    const again = fit(data, { ...options, init: fitted, maxIterations: 0 });
    assertClose([again.ignoredColumns, again.logLikelihood], [ignoredColumns, fitted.logLikelihood]);
  });
}

test("a given start with no iterations comes back whole, whatever the rows", async () => {
  const options = { k: 2, covariance: "spherical", init: PAIR, maxIterations: 0 };
  for (const rows of [PAIR.means, [[1, 1]]]) {
    const model = fit(rows, options);
    assert.deepEqual([parametersOf(model), model.ignoredColumns], [parametersOf(PAIR), []]);
    assertClose(model.logLikelihood, sum(model.scoreSamples(rows)));
    assert.deepEqual(Array.from(steps(rows, options), parametersOf), [parametersOf(PAIR)]);
    assert.deepEqual(await fitAsync(rows, options), model);
  }
});

test("a fault in the parameters is refused by name", () => {
  const valid = { ...PAIR, covariance: "spherical" };
  const faults = [
    ["means", { means: undefined }],
    ["means", { means: [] }],
    ["means", { means: [[0, 0], [5]] }],
    ["means", { k: 3 }],
    ["weights", { weights: [0.5, 0.6] }],
    ["covariances", { covariances: undefined }],
    ["covariances", { covariances: [1, 0] }],
    [
      "covariances",
      {
        covariance: "tied",
        covariances: [
          [1, 2],
          [2, 1],
        ],
      },
    ],
    ["covariances", { family: "bernoulli", covariance: undefined }],
    ["ignoredColumns", { ignoredColumns: [2] }],
    ["seed", { seed: 1 }],
    ...Object.keys(valid).flatMap((name) => JUNK.map((junk) => [name, { [name]: junk }])),
  ];
  for (const [name, fault] of faults) {
    assert.throws(() => Mixture.fromParameters({ ...valid, ...fault }), refusal("bad-option", new RegExp(`"${name}"`)));
  }
});
