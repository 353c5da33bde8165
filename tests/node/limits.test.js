import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, fitAsync, readTable, select, steps } from "mixscope";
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
  assert.throws(() => steps(unreadable(1_000_000, 1), { k: 51 }), refusal("too-large", /responsibilities/));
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
    assert.throws(() => fit(unreadable(rowCount, columnCount), { family, k: 100 }), refusal("not-finite"));
  });
}

test("100 components can be fitted", () => {
  const rows = blobs(2000, 2, 100);
  assert.deepEqual(new Set(fit(rows, { k: 100, starts: 1 }).predict(rows)), new Set(range(100)));
});

test("a line that no table could have is refused", () => {
  assert.throws(() => readTable(",".repeat(2e7)), refusal("too-large", /bytes in one line/));
  assert.throws(() => readTable("1,".repeat(1e6)), refusal("too-large", /columns: 1000001/));
});

test("no model is too large for its JSON, and no list of models for the memory", () => {
  assert.throws(() => fit(unreadable(1000, 178), { k: 500 }), refusal("too-large", /covariance entries/));
  assert.throws(() => fit(unreadable(1000, 257), { k: 2, covariance: "VVE" }), refusal("too-large", /VVE/));
  assert.throws(
    () => select(unreadable(1000, 100), { k: range(99, (k) => k + 1) }),
    refusal("too-large", /all the models/),
  );
});

/** Takes little memory in JavaScript, and counts as 160 MB in the core. */
const wide = { values: Uint8Array.from({ length: 2e7 }, (_, at) => at % 997 === 0), columnCount: 1000 };
const BRIEF = { family: "bernoulli", k: 2, starts: 1, init: "random", maxIterations: 2, tolerance: 0 };

test("large background fits take turns, and one that waits can be cancelled", async () => {
  const [running, stop] = [new Set(), new AbortController()];
  const watched = (seed, signal) => {
    const onProgress = () => assert.ok(running.add(seed).size <= 2);
    return fitAsync(wide, { ...BRIEF, seed, signal, onProgress }).then(({ k }) => running.delete(seed) && k);
  };
  const [fits, last] = [range(4, (seed) => watched(seed)), watched(4, stop.signal)];
  stop.abort();
  await assert.rejects(last, { name: "AbortError" });
  assert.deepEqual(await Promise.all(fits), [2, 2, 2, 2]);
});

test("a run that made way for newer ones goes on where it was", () => {
  const run = steps(wide, BRIEF);
  const first = [run.next().value, run.next().value];
  for (const seed of range(8)) steps(wide, { ...BRIEF, seed });
  assert.deepEqual([...first, ...run], [...steps(wide, BRIEF)]);
});
