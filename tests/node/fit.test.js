import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, kMeans } from "mixscope";
import { adjustedRand, assertClose, blobs, everyKind, range, refusal, SHAPES, sum } from "./support.js";

const rows = blobs(90, 2, 3);
const codes = (model) => model.warnings.map(({ code }) => code);

test("one component has the sample mean and covariance", () => {
  const mean = range(2, (i) => sum(rows.map((row) => row[i])) / rows.length);
  const entry = (i, j) => sum(rows.map((row) => (row[i] - mean[i]) * (row[j] - mean[j]))) / rows.length;
  const model = fit(rows, { k: 1 });
  assertClose(model.means, [mean]);
  assertClose(model.covariances, [range(2, (i) => range(2, (j) => entry(i, j)))]);
});

test("shifting and rescaling columns leaves the labels as they were", () => {
  for (const covariance of SHAPES) {
    const scale = covariance === "spherical" ? 1e-7 : 1e5;
    const moved = rows.map(([a, b]) => [1e-7 * a + 3, scale * b - 40]);
    const labels = (data) => fit(data, { k: 3, covariance }).predict(data);
    assert.deepEqual(labels(moved), labels(rows));
  }
});

test("the same seed gives the same fit, and another seed another start", () => {
  const start = (seed) => fit(rows, { k: 3, seed, init: "random", starts: 1, maxIterations: 0 });
  assert.deepEqual(start(5), start(5));
  assert.notDeepEqual(start(5).means, start(6).means);
});

test("an option set to undefined has its default", () => {
  const names = ["family", "covariance", "init", "seed", "starts", "maxIterations", "tolerance", "regularization"];
  const options = Object.fromEntries(names.map((name) => [name, undefined]));
  assert.deepEqual(fit(rows, { ...options, k: 3 }), fit(rows, { k: 3 }));
});

for (const [kind, data, options] of everyKind()) {
  test(`${kind}: a fitted mixture serves as a start`, () => {
    const init = fit(data, options);
    const again = fit(data, { ...options, init, maxIterations: 0 });
    assertClose([again.means, again.logLikelihood], [init.means, init.logLikelihood]);
  });
}

test("a start may hold typed arrays", () => {
  const means = rows.slice(0, 3);
  const typed = means.map((mean) => Float64Array.from(mean));
  assert.deepEqual(fit(rows, { k: 3, init: { means: typed } }), fit(rows, { k: 3, init: { means } }));
});

test("running out of iterations is a warning", () => {
  const model = fit(rows, { k: 3, tolerance: 0, maxIterations: 7 });
  assert.deepEqual([model.iterations, model.converged, codes(model)], [7, false, ["not-converged"]]);
});

test("a component that starts far away ends empty, with a warning", () => {
  assert.deepEqual(codes(fit(rows, { k: 2, init: { means: [rows[0], [1e6, 1e6]] } })), ["empty"]);
});

test("a constant column keeps its place and counts in no score", () => {
  const [model, plain] = [rows.map((row) => [7, ...row]), rows].map((data) => fit(data, { k: 3, covariance: "diag" }));
  assert.deepEqual(model.ignoredColumns, [0]);
  assert.deepEqual(
    model.means,
    plain.means.map((mean) => [7, ...mean]),
  );
  assert.deepEqual(
    model.covariances,
    plain.covariances.map((variances) => [0, ...variances]),
  );
  assert.equal(model.bic, plain.bic);
});

test("k-means puts each centre at the mean of its rows, and reports their inertia", () => {
  const { centers, labels, inertia, converged } = kMeans(rows, { k: 3 });
  assert.equal(
    adjustedRand(
      labels,
      range(90, (row) => row % 3),
    ),
    1,
  );
  const meanOf = (group) =>
    range(2, (i) => sum(rows.filter((_, row) => labels[row] === group).map((row) => row[i])) / 30);
  assertClose(centers, range(3, meanOf));
  assertClose(inertia, sum(rows.flatMap((row, n) => row.map((value, i) => (value - centers[labels[n]][i]) ** 2))));
  assert.ok(converged);
});

test("k-means refuses an option that only a mixture has", () => {
  assert.throws(() => kMeans(rows, { k: 3, covariance: "diag" }), refusal("bad-option", /"covariance" is unknown/));
});
