import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, steps } from "mixscope";
import { assertClose, assertShares, blobs, everyKind, range, refusal, sum } from "./support.js";

for (const [kind, rows, given] of everyKind()) {
  const options = { ...given, init: "random" };
  const snapshots = [...steps(rows, options)];

  test(`${kind}: the last step is the fit`, () => {
    const model = fit(rows, options);
    for (const name of ["weights", "means", "covariances", "logLikelihood", "objective"]) {
      assert.deepEqual(snapshots.at(-1)[name], model[name]);
    }
    assert.equal(snapshots.length, 2 * model.iterations + 1);
  });

  test(`${kind}: an E step changes only the shares, and an M step climbs with them`, () => {
    assert.deepEqual([snapshots[0].phase, snapshots[0].responsibilities], ["start", undefined]);
    for (let step = 1; step < snapshots.length; step += 2) {
      const [before, e, m] = snapshots.slice(step - 1);
      assert.deepEqual(e, { ...before, step, phase: "E", responsibilities: e.responsibilities });
      assertShares(e.responsibilities);
      assert.deepEqual([m.step, m.phase, m.iteration], [step + 1, "M", e.iteration + 1]);
      assertClose(
        m.weights,
        range(3, (k) => sum(m.responsibilities.map((shares) => shares[k])) / rows.length),
      );
      assert.ok(m.objective > e.objective - 1e-9);
    }
  });
}

test("changing the rows after the call changes no step", () => {
  const rows = blobs(30, 2, 2);
  const [expected, run] = [[...steps(rows, { k: 2 })], steps(rows, { k: 2 })];
  rows[0].fill(NaN);
  assert.deepEqual([...run], expected);
});

test("without the floor, the steps up to a collapse come before its error", () => {
  const init = { means: [[2], [10]], covariances: [4, 4] };
  const run = steps([0, 1, 2, 3, 4, 10], { k: 2, covariance: "spherical", init, regularization: 0 });
  assert.deepEqual(
    range(3, () => run.next().value.phase),
    ["start", "E", "M"],
  );
  assert.throws(() => [...run], refusal("collapsed", /Component 2/));
});

test("without the floor, a short search and its steps end alike, or fail alike", () => {
  const outcome = (call) => {
    try {
      return call().means;
    } catch (error) {
      return error.code;
    }
  };
  for (const seed of range(30)) {
    const rows = blobs(24, 2, 2, seed).map((row) => row.map(Math.round));
    const options = { k: 4, regularization: 0, ...(seed % 2 ? { maxIterations: 5 } : { tolerance: 0.01 }) };
    assert.deepEqual(
      outcome(() => [...steps(rows, options)].at(-1)),
      outcome(() => fit(rows, options)),
    );
  }
});

test("a search of fixed length is shown from its start, if that is long enough to reach the maximum", () => {
  const run = [...steps(blobs(90, 2, 2), { k: 2, init: "random", tolerance: 0, maxIterations: 60 })];
  assert.ok(run.at(-1).logLikelihood > run[0].logLikelihood + 50);
});
