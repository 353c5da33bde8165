import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, fitAsync, steps } from "mixscope";
import { bits, blobs } from "./support.js";

const LISTS = [
  Array,
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Buffer,
];

/** Small whole numbers, which every kind of list holds exactly. */
const points = blobs(60, 3, 2).map((row) => row.map((value) => Math.round(3 * value + 20)));

async function assertSameFit(form, rows, options) {
  const expected = fit(rows, options);
  assert.deepEqual(fit(form, options), expected);
  assert.deepEqual(await fitAsync(form, options), expected);
  assert.deepEqual([...steps(form, options)].at(-1).means, expected.means);
  assert.deepEqual(expected.predictProba(form), expected.predictProba(rows));
}

for (const List of LISTS) {
  test(`${List.name} serves as a row, as flat rows and as one column`, async () => {
    for (const [rows, family] of [
      [points, "gaussian"],
      [bits(60, 11, 2), "bernoulli"],
    ]) {
      const options = { k: 2, family };
      await assertSameFit(
        rows.map((row) => List.from(row)),
        rows,
        options,
      );
      await assertSameFit({ values: List.from(rows.flat()), columnCount: rows[0].length }, rows, options);
      await assertSameFit(
        List.from(rows.map(([first]) => first)),
        rows.map(([first]) => [first]),
        options,
      );
    }
  });
}

test("a view into a larger buffer is read from its own offset", async () => {
  const values = Float64Array.from([NaN, NaN, ...points.flat(), NaN]).subarray(2, -1);
  await assertSameFit({ values, columnCount: 3 }, points, { k: 2 });
});

test("rows that are read in many pieces arrive whole and in order", () => {
  const rows = blobs(30_001, 3, 2);
  const model = fit(rows, { k: 2, starts: 1 });
  assert.deepEqual(model.impute(rows), rows);
  assert.deepEqual(model.impute({ values: Float64Array.from(rows.flat()), columnCount: 3 }), rows);
  assert.deepEqual(model.predictProba(rows).slice(-2), model.predictProba(rows.slice(-2)));
});
