/** A warning names what is wrong with the data. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, Mixture } from "mixscope";
import { assertClose, blobs, noise, SHAPES, table } from "./support.js";

const rows = blobs(150, 2, 3);
const subjects = (model) => model.warnings.map(({ message, component, ...subject }) => subject);

test("a marker that takes a component is named, in every shape and also among whole numbers", () => {
  for (const data of [rows, rows.map((row) => row.map(Math.round))]) {
    for (const covariance of SHAPES) {
      const model = fit([...data, ...data.slice(0, 9).map(([x]) => [x / 20, -999])], { k: 4, covariance });
      const [{ message, component }] = model.warnings;
      assert.deepEqual(subjects(model)[0], { code: "far-value", row: 150, column: 1, value: -999 });
      assertClose(model.means[component][1], -999);
      assert.match(message, /Column 2 .* -999 in row 151 .* correct it/);
    }
  }
});

test("a slipped decimal point that stretches a group is named as it was typed", () => {
  const model = fit(rows.map(([x, y]) => [x / 4, y]).with(40, [123.4, 12]), { k: 3 });
  assert.deepEqual(subjects(model), [{ code: "far-value", row: 40, column: 0, value: 123.4 }]);
});

test("a flag has the variance of its rounding, and is named once", () => {
  const flagged = rows.map((row, n) => [...row, n % 50 === 7 ? 10 : 0]);
  const model = fit(flagged, { k: 3, covariance: "diag" });
  assertClose(
    model.covariances.map((variances) => variances[2]),
    Array(3).fill(100 / 12),
  );
  assert.deepEqual(subjects(model), [{ code: "rounded", column: 2 }]);
});

test("a given floor is used in place of the rounding's", () => {
  const flagged = rows.map((row, n) => [...row, +(n % 50 === 7)]);
  const [[, , variance]] = fit(flagged, { k: 1, covariance: "diag", regularization: 1e-10 }).covariances;
  assertClose(variance, 0.02 * 0.98);
});

test("each cause of a collapse is told apart", () => {
  const sums = rows.map(([a, b]) => [a, b, a + b]);
  assert.match(fit(sums, { k: 1 }).warnings[0].message, /column \d .* follows from the other columns/);
  const zeros = rows.map(([a, b], n) => [a, n % 3 ? b - 8 : 0]);
  assert.deepEqual(subjects(fit(zeros, { k: 3 })), [{ code: "collapsed", column: 1, value: 0 }]);
  assert.match(fit(noise(4, 6), { k: 1 }).warnings[0].message, /too few different rows/);
});

test("long tails and far groups draw no warning", () => {
  const far = [...rows, ...noise(20, 2).map((row) => row.map((value) => value + 500))];
  assert.deepEqual(fit(far, { k: 4 }).warnings, []);
  assert.deepEqual(
    fit(
      noise(2000, 2).map((row) => row.map(Math.exp)),
      { k: 3 },
    ).warnings,
    [],
  );
  assert.deepEqual(fit(table("galaxies.csv", ["velocity"]), { k: 3 }).warnings, []);
});

test("warnings are restored whole, and `warnings` in the JSON has only the first release's codes", () => {
  const model = fit([...rows.map((row, n) => [...row, +(n === 3)]), [-999, 0, 0]], { k: 4 });
  assert.deepEqual(
    model.warnings.map(({ code }) => code),
    ["far-value", "rounded", "collapsed"],
  );
  assert.deepEqual(Mixture.fromJSON(JSON.stringify(model)).warnings, model.warnings);
  assert.deepEqual(
    model.toJSON().warnings.map(({ code }) => code),
    ["collapsed"],
  );
});
