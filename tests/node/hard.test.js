/** Inputs that break EM tools, fitted with default options. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit } from "mixscope";
import { adjustedRand, range, readCells, readJson, refusal } from "./support.js";

for (const { name, options, expect } of readJson("tests/data/hard/cases.json")) {
  test(`${name} has its outcome on 20 seeds`, () => {
    const rows = readCells(`tests/data/hard/${name}.csv`).map((cells) => cells.map(Number));
    for (const seed of range(20)) {
      const run = () => fit(rows, { ...options, seed });
      if (expect.outcome === "refuse") {
        assert.throws(run, refusal(expect.code));
      } else {
        const agreement = adjustedRand(run().predict(rows), expect.labels);
        assert.ok(agreement >= expect.minAdjustedRand, `seed ${seed}: ${agreement}`);
      }
    }
  });
}
