import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, select } from "mixscope";
import { bits, blobs, range, refusal, SHAPES } from "./support.js";

const k = [1, 2, 3, 4, 5];

test("every pair of a k and a shape is fitted as fit would, and ranked best first", () => {
  const rows = blobs(300, 2, 3);
  const ranking = select(rows, { k: [2, 3], covariance: SHAPES, seed: 4 });
  assert.equal(new Set(ranking.map(({ model }) => model.k + model.covariance)).size, 8);
  assert.deepEqual(
    ranking,
    ranking.toSorted((a, b) => a.score - b.score),
  );
  assert.deepEqual([ranking[0].model.k, ranking[0].model.covariance], [3, "tied"]);
  for (const { model, score } of ranking) {
    assert.deepEqual(model, fit(rows, { k: model.k, covariance: model.covariance, seed: 4 }));
    assert.ok(Math.abs(score - model.bic) < 0.01, "unrounded rows need no allowance");
  }
});

for (const deviation of [0.5, 1, 2, 5]) {
  test(`the true k wins on correlated whole numbers with a deviation of ${deviation}`, () => {
    for (const count of [90, 300, 900]) {
      const round = (row) => row.map((value) => Math.round(deviation * value));
      const best = (seed) => select(blobs(count, 2, 3, seed).map(round), { k })[0].model.k;
      assert.deepEqual(range(2, best), [3, 3], `${count} rows`);
    }
  });
}

test("the true k wins on bits", () => {
  assert.equal(select(bits(300, 30, 3), { family: "bernoulli", k })[0].model.k, 3);
});

test("a fault in either list is refused", () => {
  const rows = blobs(30, 2, 3);
  for (const options of [{}, { k: [] }, { k: [1, 0] }, { k: [2, "3"] }]) {
    assert.throws(() => select(rows, options), refusal("bad-option", /"k"/));
  }
  for (const covariance of [[], ["full", "round"]]) {
    assert.throws(() => select(rows, { k, covariance }), refusal("bad-option", /"covariance"/));
  }
});
