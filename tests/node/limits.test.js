import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, fitAsync, select, steps } from "mixscope";
import { blobs, range, refusal } from "./support.js";

/** Rows that take no memory. Reading or copying them would give a different error from the one expected. */
const unreadable = (rowCount, columnCount) => Object.assign(new Array(rowCount), [new Array(columnCount)]);

const TOO_LARGE = {
  rows: [unreadable(10_000_001, 1), {}],
  columns: [unreadable(2, 20_001), { covariance: "diag" }],
  numbers: [unreadable(1_000_000, 61), {}],
  bits: [unreadable(1_000_000, 251), { family: "bernoulli" }],
  components: [unreadable(1000, 2), { k: 501 }],
  means: [unreadable(1000, 20_000), { k: 101, covariance: "diag" }],
  "columns for a full": [unreadable(2, 1025), {}],
  "covariance entries": [unreadable(100, 1000), { k: 17 }],
};

for (const [what, [rows, given]] of Object.entries(TOO_LARGE)) {
  test(`too many ${what} are refused before a value is read`, async () => {
    const [options, expected] = [{ k: 2, ...given }, refusal("too-large", new RegExp(`Too many ${what}.*limit`))];
    for (const call of [fit, steps, select]) assert.throws(() => call(rows, options), expected);
    await assert.rejects(fitAsync(rows, options), expected);
  });
}

test("select checks the size for every shape before it fits any", () => {
  assert.throws(() => select(unreadable(2, 1025), { k: 1, covariance: ["diag", "full"] }), refusal("too-large"));
});

test("steps refuses more responsibilities than a snapshot can hold", () => {
  assert.throws(() => steps(unreadable(1_000_000, 1), { k: 201 }), refusal("too-large", /responsibilities/));
});

for (const [rowCount, columnCount, family] of [
  [2_000_000, 2, "gaussian"],
  [200_000, 64, "gaussian"],
  [70_000, 784, "bernoulli"],
]) {
  test(`${rowCount} × ${columnCount} is within the ${family} limits, also for k = 100`, () => {
    const values = new Uint8Array(rowCount * columnCount);
    for (let at = 0; at < values.length; at += 97) values[at] = 1;
    const model = fit({ values, columnCount }, { family, k: 2, starts: 1, init: "random", maxIterations: 1 });
    assert.equal(model.toJSON().rowCount, rowCount);
    // Getting as far as the first cell shows that the size was accepted.
    assert.throws(() => steps(unreadable(rowCount, columnCount), { family, k: 100 }), refusal("not-finite"));
  });
}

test("100 components can be fitted", () => {
  const rows = blobs(2000, 2, 100);
  assert.deepEqual(new Set(fit(rows, { k: 100, starts: 1 }).predict(rows)), new Set(range(100)));
});
