/** `readTable` through the WebAssembly build. `tests/rust/reader.rs` covers the dialects. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, readTable } from "mixscope";
import { readText } from "./support.js";

const penguins = readText("www/data/penguins.csv");

test("the penguins read with their gaps counted and their text set aside", () => {
  const { columns, rows, textColumns, lines, notes } = readTable(penguins);
  assert.deepEqual(columns, ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "year"]);
  assert.deepEqual([rows.length, rows[3], lines[3]], [342, [36.7, 19.3, 193, 3450, 2007], 6]);
  assert.deepEqual(
    textColumns.map(({ name, values }) => `${name} ${values.length}`),
    ["species 342", "island 342", "sex 342"],
  );
  assert.match(notes[0], /Left out 2 rows .*: lines 5, 273/);
  assert.equal(fit(rows, { k: 3 }).k, 3);
});

test("options choose the columns and correct the reading", () => {
  assert.deepEqual(readTable(penguins, { columns: ["year", 2] }).rows[0], [2007, 39.1]);
  const options = { separator: "\t", decimal: ",", header: true, skip: 1 };
  assert.deepEqual(readTable("9\t9\n7\t3\n1,234\t5\n", options).rows, [[1.234, 5]]);
});

test("wrong input is refused by name", () => {
  for (const [text, options, code, message] of [
    [new Uint8Array(3), undefined, "bad-rows", /Pass its text/],
    ["x\ty\n1,234\t5", undefined, "bad-rows", /Line 2 has “1,234”/],
    [penguins, { columns: ["mass"] }, "bad-option", /names “mass”, but the table has “species”/],
    [penguins, { columns: "year" }, "bad-option", /"columns" must be an array/],
    [penguins, { columns: [-1] }, "bad-option", /"columns"/],
    [penguins, { separator: "x" }, "bad-option", /"separator"/],
    [penguins, { delimiter: "," }, "bad-option", /"delimiter" is unknown/],
  ]) {
    assert.throws(() => readTable(text, options), { name: "MixscopeError", code, message });
  }
});
