/** Gaps, words, counts, weights and lists of families, as they cross to JavaScript and back. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, fitAsync, kMeans, Mixture, readTable, select, selectAsync, steps } from "mixscope";
import { assertClose, bits, blobs, range, refusal } from "./support.js";

const hide = (rows) => rows.map((row, n) => row.map((cell, j) => ((7 * n + 3 * j) % 11 ? cell : n % 2 ? null : NaN)));
const points = blobs(90, 3, 3);
const words = bits(90, 6, 3).map((row, n) =>
  row.map((bit, j) => (j ? ["no", "<b>yes</b>"][bit] : [1, "1", ""][n % 3])),
);
const counts = points.map((row) => row.map((value) => Math.round(Math.abs(value))));
const list = points.map((row, n) => [words[n][0], row[0], counts[n][1], row[1], row[2], bits(90, 6, 3)[n][1], 5]);
const LIST = ["categorical", "gaussian", "poisson", "student", "gaussian", "bernoulli", "gaussian"];

const KINDS = {
  VEV: [points, { covariance: "VEV" }],
  EVI: [points, { covariance: "EVI" }],
  student: [points, { family: "student", covariance: "tied" }],
  poisson: [counts, { family: "poisson" }],
  categorical: [words, { family: "categorical" }],
  bernoulli: [bits(90, 12, 3), { family: "bernoulli" }],
  list: [list, { family: LIST, covariance: "VEE" }],
};

for (const [name, [whole, own]] of Object.entries(KINDS)) {
  const rows = hide(whole);
  const options = { ...own, k: 3, allowMissing: true, rowWeights: Float64Array.from(rows, (_, n) => (n % 4) / 2) };
  const model = fit(rows, options);

  test(`${name}: every way to fit gives the same model`, async () => {
    const flat = { values: rows.flat(), columnCount: rows[0].length };
    const others = [fit(flat, options), await fitAsync(rows, options), select(rows, options)[0].model];
    for (const other of [...others, (await selectAsync(flat, options))[0].model]) assert.deepEqual(other, model);
    const { step, phase, iteration, responsibilities, ...last } = [...steps(rows, options)].at(-1);
    for (const [field, value] of Object.entries(last)) assert.deepEqual(value, model[field], field);
    assert.equal(responsibilities.length, rows.length);
  });

  test(`${name}: it is saved, restored, rebuilt from its numbers and used as a start`, () => {
    const restored = Mixture.fromJSON(JSON.stringify(model));
    assert.deepEqual([restored, restored.scoreSamples(rows)], [model, model.scoreSamples(rows)]);
    const { family, covariance, weights, means, covariances, categories, probabilities, degreesOfFreedom, parts } =
      model;
    const numbers = { weights, means, covariances, categories, probabilities, degreesOfFreedom, parts };
    const rebuilt = Mixture.fromParameters({
      ...numbers,
      family,
      covariance,
      ignoredColumns: model.ignoredColumns,
      allowMissing: true,
    });
    assertClose(rebuilt.scoreSamples(rows), model.scoreSamples(rows));
    assertClose(fit(rows, { ...options, init: model, maxIterations: 0 }).objective, model.objective);
  });

  test(`${name}: impute keeps what was seen, and it and sample give cells that can be scored`, () => {
    const filled = model.impute(rows);
    for (const [at, cell] of rows.flat().entries()) {
      const isGap = cell === null || Number.isNaN(cell);
      assert.ok(
        isGap
          ? typeof filled.flat()[at] === "string" || Number.isFinite(filled.flat()[at])
          : filled.flat()[at] === cell,
      );
    }
    const { rows: drawn, labels } = model.sample(300);
    assert.ok(model.predict(drawn).filter((label, row) => label === labels[row]).length > 270);
  });

  test(`${name}: no field of its JSON can be damaged into a trap`, () => {
    const json = model.toJSON();
    for (const holder of [json, ...(json.parts ?? [])]) {
      for (const [field, kept] of Object.entries(holder)) {
        for (const junk of [undefined, null, -1, "x", [], [[]], [[[]]], [-1], Array.isArray(kept) && kept.slice(1)]) {
          holder[field] = junk;
          try {
            assert.ok(
              Mixture.fromJSON(json)
                .sample(3)
                .rows.flat()
                .every((cell) => cell != null),
            );
          } catch (error) {
            refusal("bad-model")(error);
          }
        }
        holder[field] = kept;
      }
    }
  });
}

test("a model is saved as version 1 whenever that can express it", () => {
  const versionOf = (options) => fit(points, { k: 2, ...options }).toJSON().version;
  const firsts = [
    { covariance: "VVV" },
    { covariance: "VII" },
    { rowWeights: points.map(() => 2) },
    { family: Array(3).fill("gaussian") },
  ];
  const seconds = [
    { covariance: "EII" },
    { allowMissing: true },
    { rowWeights: points.map(() => 0.77) },
    { family: "student" },
  ];
  assert.deepEqual(
    [firsts.map(versionOf), seconds.map(versionOf)],
    [
      [1, 1, 1, 1],
      [2, 2, 2, 2],
    ],
  );
  assert.deepEqual(fit(points, { k: 2, covariance: "EEE" }), fit(points, { k: 2, covariance: "tied" }));
});

test("a category that was not seen counts as a gap, also without allowMissing", () => {
  const model = fit(words, { k: 3, family: "categorical" });
  assert.deepEqual(model.categories[0], [1, "", "1"]);
  const [unseen, gap] = ["maybe", null].map((cell) => [words[0].with(2, cell)]);
  const lenient = Mixture.fromJSON({ ...model.toJSON(), allowMissing: true });
  assert.deepEqual([model.scoreSamples(unseen), model.impute(unseen)], [lenient.scoreSamples(gap), model.impute(gap)]);
  assert.throws(() => model.predict(gap), refusal("not-finite", /column 3 .*"allowMissing"/));
});

test("categories alone make a mixture", () => {
  const model = Mixture.fromParameters({
    family: "categorical",
    categories: [["b", "a"]],
    probabilities: [[[0.9, 0.1]], [[0.3, 0.7]]],
  });
  assertClose(model.predictProba(["b"]), [[0.75, 0.25]]);
  assert.deepEqual(model.means, [[0], [1]]);
});

test("given covariances must have their structure", () => {
  const given = (covariance, second) => ({
    covariance,
    means: [
      [0, 0],
      [5, 5],
    ],
    covariances: [
      [
        [2, 1],
        [1, 2],
      ],
      second,
    ],
  });
  assert.equal(
    Mixture.fromParameters(
      given("EEV", [
        [3, 0],
        [0, 1],
      ]),
    ).covariance,
    "EEV",
  );
  for (const covariance of ["EEV", "EVV", "VEE", "VVE", "EVI"])
    assert.throws(
      () =>
        Mixture.fromParameters(
          given(covariance, [
            [4, 0],
            [0, 1],
          ]),
        ),
      refusal("bad-option", new RegExp(covariance)),
    );
});

test("k-means takes weights and gaps", () => {
  const { centers, labels, inertia } = kMeans(
    [
      [0, 0],
      [3, null],
      [10, 10],
      [12, 10],
      [11, 99],
    ],
    { k: 2, allowMissing: true, rowWeights: [2, 1, 1, 1, 0] },
  );
  assertClose([centers[labels[0]], centers[labels[4]], inertia], [[1, 0], [11, 10], 8], "k-means", 1e-6);
});

const at = (row, column, cell) => list.with(row, list[row].with(column, cell));
const REFUSED = {
  "a negative count": [at(4, 2, -1), "not-count", /Row 5, column 3 .* -1/],
  "a fractional count": [at(4, 2, 2.5), "not-count", /Row 5, column 3 .* 2.5/],
  "a word among numbers": [at(4, 4, "tall"), "not-finite", /Row 5, column 5 .*"tall".*"categorical"/],
  "a flag among categories": [at(4, 0, true), "not-finite", /Row 5, column 1 .* true.*string/],
  "an infinite category": [at(4, 0, Infinity), "not-finite", /Row 5, column 1 /],
  "a 2 among bits": [at(4, 5, 2), "not-binary", /Row 5, column 6 /],
  "a column of identifiers": [
    list.map((row, n) => row.with(0, `id${n}`)),
    "too-many-categories",
    /Column 1 .*identifiers/,
  ],
  "too many categories": [range(4000, (n) => list[n % 90].with(0, n % 1001)), "too-many-categories", /Column 1 .*1000/],
  "too few columns for the list": [list.map((row) => row.slice(1)), "bad-option", /"family" lists 7 .* 6 columns/],
  ...Object.fromEntries(
    range(6, (column) => [
      `an empty ${LIST[column]} column ${column}`,
      [list.map((row) => row.with(column, null)), "empty-column", new RegExp(`Column ${column + 1} `)],
    ]),
  ),
};

for (const [name, [rows, code, message]] of Object.entries(REFUSED)) {
  test(`${name} is refused by name`, async () => {
    // The first row takes no part, and must not shift the others' numbers.
    const options = { k: 2, family: LIST, allowMissing: true, rowWeights: rows.map((_, n) => Math.min(n, 1)) };
    for (const call of [fit, steps, select]) assert.throws(() => call(rows, options), refusal(code, message));
    await assert.rejects(fitAsync(rows, options), refusal(code, message));
  });
}

test("a warning names the caller's own row and column", () => {
  const { warnings } = fit(at(40, 4, -99999), { k: 3, family: LIST, rowWeights: list.map((_, n) => Math.min(n, 1)) });
  const { row, column, value } = warnings.find(({ code }) => code === "far-value");
  assert.deepEqual([row, column, value], [40, 4, -99999]);
});

test("readTable keeps gaps and words if it is asked to", () => {
  const text = "mass,school,day\n1.5,None,2024-01-31\nNA,College,2024-02-01\n2.5,N/A,2024-02-02\n";
  const rowsWith = (options) => readTable(text, options).rows;
  assert.deepEqual(rowsWith({ allowMissing: true }), [[1.5], [NaN], [2.5]]);
  assert.deepEqual(rowsWith({ allowText: true }), [[1.5, "None"]]);
  assert.deepEqual(rowsWith({ allowText: true, allowMissing: true, columns: [1, 0] }), [
    ["None", 1.5],
    ["College", NaN],
    [NaN, 2.5],
  ]);
});

test("a table of words alone is read in any ordinary form", () => {
  const rows = range(40, (n) => [
    ["1 Very well", "2 Not well"][n % 2],
    n % 7 ? ["yes", "no", "no idea"][n % 3] : NaN,
    `zone ${n % 4}`,
  ]);
  for (const separator of [",", ";", "\t", "|"]) {
    for (const quote of ["", '"']) {
      const line = (cells) => `${cells.map((cell) => (cell ? quote + cell + quote : "")).join(separator)}\r\n`;
      for (const head of ["", line(["How well", "Q2", "Zone"]), `Survey\n\n${line(["How well", "Q2", "Zone"])}`]) {
        const text = head + rows.map(line).join("");
        assert.deepEqual(readTable(text, { allowText: true, allowMissing: true }).rows, rows, text.slice(0, 80));
        assert.throws(() => readTable(text), refusal("bad-rows", /"allowText"/));
      }
    }
  }
});
