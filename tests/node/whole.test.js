/** Answers from mclust, poLCA, norm, MASS and StepMix, for tables that are read as they are. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, Mixture, readTable, select } from "mixscope";
import { adjustedRand, blobs, noise, range, readJson, readText } from "./support.js";

const { structures, categorical, missing, student, poisson } = readJson("tests/data/reference/tables.json");

function read(file, columns) {
  const folder = ["iris.csv", "penguins.csv"].includes(file) ? "www/data" : "tests/data/tables";
  return readTable(readText(`${folder}/${file}`), { columns, allowMissing: true, allowText: true }).rows;
}

const iris = read("iris.csv", [0, 1, 2, 3]);
const sorted = (values) => values.toSorted((a, b) => a - b);

function assertDigits(found, expected, digits = 5) {
  const [all, wanted] = [found, expected].map((nested) => [nested].flat(4));
  assert.equal(all.length, wanted.length);
  for (const [at, value] of wanted.entries())
    assert.ok(Math.abs(all[at] - value) <= 10 ** -digits * Math.abs(value) + 1e-9, `${all[at]} is not ${value}`);
}

/** With the defaults and as textbook EM, on several seeds. */
function assertReaches(rows, options, { logLikelihood, parameterCount, weights }, mayBeHigher = false) {
  for (const seed of range(6)) {
    const model = fit(rows, { ...options, seed, regularization: seed % 2 ? 0 : undefined });
    const gain = model.logLikelihood - logLikelihood;
    assert.ok(gain > -0.05 && (mayBeHigher || gain < 0.001), `seed ${seed}: ${gain}`);
    assert.equal(model.parameterCount, parameterCount);
    assert.deepEqual(model.warnings, []);
    if (!mayBeHigher) assertDigits(sorted(model.weights), sorted(weights), 1.5);
  }
}

for (const expected of structures) {
  const { covariance, weights, means, covariances } = expected;
  test(`${covariance} reaches mclust's likelihood on the iris`, () =>
    assertReaches(iris, { k: 3, covariance }, expected, true));

  // mclust stops short of the best orientation for VVE.
  if (covariance === "VVE") continue;
  test(`mclust's ${covariance} parameters are a maximum`, () => {
    const diagonal = (matrix) => matrix.map((row, at) => row[at]);
    const layouts = { EEE: covariances[0], VVI: covariances.map(diagonal), VII: covariances.map((own) => own[0][0]) };
    const init = { weights, means, covariances: layouts[covariance] ?? covariances };
    const model = fit(iris, { k: 3, covariance, init, regularization: 0, tolerance: 1e-14 });
    assertDigits([model.logLikelihood, model.weights, model.means], [expected.logLikelihood, weights, means]);
    assertDigits(model.covariances, init.covariances, 4);
  });
}

for (const expected of categorical) {
  test(`${expected.file} gives poLCA's classes`, () => {
    assertReaches(read(expected.file), { k: expected.k, family: "categorical", allowMissing: true }, expected);
  });
}

for (const expected of readJson("tests/data/reference/mixed.json")) {
  const { file, columns, family, covariance, k, rowCount } = expected;
  test(`the penguins give StepMix's ${k} classes, and lose no row`, () => {
    const options = { k, family, covariance, allowMissing: true };
    assertReaches(read(file, columns), options, expected);
    const model = fit(read(file, columns), { ...options, regularization: 0 });
    assertDigits(sorted(model.weights), expected.weights);
    assert.equal(model.toJSON().rowCount, rowCount);
  });
}

test("one Gaussian with gaps has norm's parameters", () => {
  const model = fit(read(missing.file), { k: 1, allowMissing: true });
  assertDigits([model.means, model.covariances], [[missing.mean], [missing.covariance]]);
});

test("one Student-t has the centre and the scale that MASS finds", () => {
  const model = fit(iris, { k: 1, family: "student", degreesOfFreedom: student.degreesOfFreedom });
  assertDigits([model.means, model.covariances], [[student.mean], [student.scale]]);
});

test("weighted counts of deaths give Hasselblad's two rates", () => {
  const [notices, rowWeights] = ["notices", "days"].map((name) => read(poisson.file, [name]).flat());
  const { logLikelihood, weights, means, bic } = fit(notices, { k: 2, family: "poisson", rowWeights });
  assertDigits(
    [logLikelihood, sorted(weights), sorted(means.flat())],
    [poisson.logLikelihood, poisson.weights, poisson.means],
  );
  assertDigits(bic, 3 * Math.log(1096) - 2 * poisson.logLikelihood);
});

for (const [file, bic, agreement] of [
  ["banknote.csv", 1607.574, 0.8],
  ["crabs.csv", 2842.298, 0.5],
  // The cultivars are a lower maximum than others, as the next test shows. The four plain shapes reach 0.68.
  ["wine.csv", 6849.387, 0.68],
]) {
  test(`among all structures, select does as well as mclust on ${file}`, () => {
    const rows = read(file);
    const labels = rows.map((row) => row.pop());
    const ranking = select(rows, { k: range(9, (at) => at + 1), covariance: "all" });
    const [{ model }] = ranking;
    assert.equal(new Set(ranking.map((each) => each.model.covariance)).size, 14);
    assert.ok(model.bic < bic + 2, `${model.bic}`);
    assert.deepEqual(model.warnings, []);
    assert.ok(adjustedRand(model.predict(rows), labels) > agreement);
  });
}

test("VVE has a maximum at the wine's cultivars, and the search finds a higher one", () => {
  const rows = read("wine.csv");
  const labels = rows.map((row) => row.pop());
  const means = range(
    3,
    (label) =>
      fit(
        rows.filter((_, n) => labels[n] === label),
        { k: 1 },
      ).means[0],
  );
  const near = fit(rows, { k: 3, covariance: "VVE", init: { means } });
  assert.ok(adjustedRand(near.predict(rows), labels) > 0.9);
  assert.ok(fit(rows, { k: 3, covariance: "VVE" }).logLikelihood > near.logLikelihood);
});

test("a column with few values does not mislead the choice of K", () => {
  const [points, extra] = [blobs(600, 4, 3), noise(600, 1, 7)];
  for (const seen of [6, 12, 18]) {
    const rows = points.map((row, n) => [...row, n < seen ? extra[n][0] : null]);
    assert.equal(select(rows, { k: [1, 2, 3, 4], allowMissing: true })[0].model.k, 3, `${seen} values`);
  }
});

test("round components are sought in the rows' own units", () => {
  const rows = noise(600, 3).map(([a, b, c], n) => [
    60 * (n % 3) + 10 * a,
    2 * (n % 2) + b / 5,
    (n % 5 ? 0 : 3) + c / 5,
  ]);
  for (const covariance of ["spherical", "EII"]) {
    const labels = fit(rows, { k: 3, covariance }).predict(rows);
    assert.ok(
      adjustedRand(
        labels,
        range(600, (n) => n % 3),
      ) > 0.95,
      covariance,
    );
  }
});

test("a far count is named", () => {
  const truth = Mixture.fromParameters({
    family: "poisson",
    means: [
      [12, 2],
      [2, 12],
    ],
  });
  const { rows } = truth.sample(400);
  rows[5][0] = 9999;
  const { warnings } = fit(rows, { k: 2, family: "poisson" });
  assert.deepEqual(
    warnings.map(({ code, row, value }) => [code, row, value]),
    [["far-value", 5, 9999]],
  );
});
