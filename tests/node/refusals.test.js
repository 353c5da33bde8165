import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { fit, fitAsync, kMeans, select, steps } from "mixscope";
import { blobs, JUNK, range, refusal } from "./support.js";

const rows = blobs(30, 2, 2);
const model = fit(rows, { k: 2 });
const withCell = (value) => rows.with(3, [0, value]);
const CELL = /Row 4, column 2 \(rows\[3\]\[1\]\)/;

async function assertAllRefuse(data, options, expected) {
  for (const call of [fit, steps, select]) assert.throws(() => call(data, options), expected);
  await assert.rejects(fitAsync(data, options), expected);
}

afterEach(() => assert.deepEqual(fit(rows, { k: 2 }).predictProba(rows), model.predictProba(rows)));

const BAD_ROWS = {
  "no rows": [[], "bad-rows", /no rows/],
  "an empty row": [[[]], "bad-rows", /Row 1 /],
  "a short row": [rows.with(3, [1]), "bad-rows", /Row 4 .* 1 values.* 2/],
  "a null row": [rows.with(3, null), "bad-rows", /Row 4 .* null/],
  "null for the rows": [null, "bad-rows", /null/],
  "text for the rows": ["1,2", "bad-rows", /text/],
  "flat values that do not make whole rows": [{ values: [1, 2, 3], columnCount: 2 }, "bad-rows", /"columnCount"/],
  "flat values with no columnCount": [{ values: [1, 2] }, "bad-rows", /"columnCount"/],
  "text in flat values": [{ values: withCell("1").flat(), columnCount: 2 }, "not-finite", CELL],
  "a text cell": [withCell("1"), "not-finite", CELL],
  "an undefined cell": [withCell(undefined), "not-finite", CELL],
  "a BigInt cell": [withCell(1n), "not-finite", CELL],
  "an infinite cell": [withCell(-Infinity), "not-finite", CELL],
  "a getter that throws": [
    rows.with(3, Object.defineProperty([0, 0], 1, { get: () => assert.fail("gone") })),
    "bad-rows",
    /gone/,
  ],
};

for (const [name, [data, code, message]] of Object.entries(BAD_ROWS)) {
  test(`${name} is refused by every function that takes rows`, async () => {
    const expected = refusal(code, message);
    await assertAllRefuse(data, { k: 2 }, expected);
    assert.throws(() => kMeans(data, { k: 2 }), expected);
    for (const method of ["predict", "predictProba", "scoreSamples", "impute"]) {
      assert.throws(() => model[method](data), expected);
    }
  });
}

test("values that the family cannot fit are located", async () => {
  for (const gap of [NaN, null]) {
    const expected = refusal("not-finite", new RegExp(`${CELL.source}.*"allowMissing"`));
    await assertAllRefuse(withCell(gap), { k: 2 }, expected);
    assert.throws(() => kMeans(withCell(gap), { k: 2 }), expected);
    for (const method of ["predict", "predictProba", "scoreSamples"])
      assert.throws(() => model[method](withCell(gap)), expected);
  }
  await assertAllRefuse(withCell(1e300), { k: 2 }, refusal("out-of-range", /Column 2/));
  await assertAllRefuse([0, 1, 255], { k: 2, family: "bernoulli" }, refusal("not-binary", /Row 3, column 1 .* 255/));
  await assertAllRefuse([1, 2, 1, 2], { k: 3 }, refusal("too-few-rows", /k is 3.* 2/));
});

test("new rows need the model's number of columns", () => {
  for (const method of ["predict", "predictProba", "scoreSamples", "impute"]) {
    assert.throws(() => model[method]([[1, 2, 3]]), refusal("wrong-columns", /2 columns.* 3/));
  }
});

const BAD_OPTIONS = {
  k: [undefined, 0, -1, 2.5, "2", NaN],
  family: ["gamma", [], ["gaussian"], ["gaussian", "gamma"]],
  allowMissing: [1, "yes"],
  rowWeights: [
    1,
    [],
    [1, 2],
    rows.map(() => 0),
    ...[-1, NaN, Infinity, "1", 1e16].map((bad) => rows.map(() => 1).with(3, bad)),
  ],
  degreesOfFreedom: [4],
  covariance: ["Full"],
  init: ["kmeans", "book", 3],
  seed: [-1, 0.5, 2 ** 53],
  starts: [0, 1e9],
  maxIterations: [-1, Infinity],
  tolerance: [-1, NaN, "0"],
  regularization: [-1, NaN, Infinity],
  maxIteration: [5],
};

for (const [name, values] of Object.entries(BAD_OPTIONS)) {
  test(`a bad "${name}" is refused by name`, async () => {
    const expected = refusal("bad-option", new RegExp(`"${name}`));
    for (const value of [...values, null, ...JUNK]) {
      const options = { k: 2, [name]: value };
      assert.throws(() => fit(rows, options), expected);
      await assert.rejects(fitAsync(rows, options), expected);
    }
  });
}

test("options that are not an object are refused", async () => {
  for (const options of [2, null, [2], "k"]) await assertAllRefuse(rows, options, refusal("bad-option", /options/));
});

const twice = (matrix) => range(2, () => range(2, (row) => matrix.slice(2 * row, 2 * row + 2)));
const BAD_STARTS = {
  means: [undefined, [rows[0]], [[1], [2]], [rows[0], [0, NaN]], [rows[0], [0, "1"]], ...JUNK],
  weights: [[1], [0.5, 0.6], [1.5, -0.5]],
  covariances: [[1, 1], twice([1, 2, 2, 1]), twice([1, 1, 1, 1]), twice([1, 0.5, 0, 1]), twice([-1, 0, 0, 1])],
  mean: [rows.slice(0, 2)],
};

for (const [name, values] of Object.entries(BAD_STARTS)) {
  test(`a start with bad "${name}" is refused`, async () => {
    for (const value of values) {
      const init = { means: rows.slice(0, 2), [name]: value };
      const message = JUNK.includes(value) ? /"init/ : new RegExp(`"init.${name}"`);
      await assertAllRefuse(rows, { k: 2, init }, refusal("bad-option", message));
    }
  });
}

test("sample checks its count and its options", () => {
  for (const n of [-1, 1.5, undefined]) assert.throws(() => model.sample(n), refusal("bad-option", /"n"/));
  assert.throws(() => model.sample(1, { sed: 1 }), refusal("bad-option", /"sed"/));
  assert.throws(() => model.sample(1e12), refusal("too-large", /rows/));
});
