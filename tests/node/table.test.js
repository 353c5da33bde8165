/** `readTable` through the WebAssembly build. `tests/rust/reader.rs` covers the dialects. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, openTable, readTable } from "mixscope";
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

const TREES = "tree,mass,height\noak,1.5,1\nelm,NA,5\nash,1.7,2\nfir,9,8\n";

test("an open table says what its columns hold, and gives any choice of them", () => {
  const table = openTable(TREES);
  assert.deepEqual(
    table.columns.map(({ kind, numbers }) => [kind, numbers]),
    [
      ["text", 0],
      ["number", 3],
      ["number", 4],
    ],
  );
  assert.deepEqual(table.cells("mass", 3), ["1.5", null, "1.7"]);
  const { values, rows, notes } = table.choose(["height", 1]);
  assert.deepEqual(
    [[...values], rows],
    [
      [1, 1.5, 2, 1.7, 8, 9],
      [0, 2, 3],
    ],
  );
  assert.match(notes[0].message, /line 3/);
  assert.deepEqual([notes[0].key, notes[0].arguments[0]], ["reader.incomplete", ["count", 1]]);
  assert.throws(() => table.choose([-1]), { code: "bad-option", message: /but is -1/ });
  assert.throws(() => table.cells(0, -1), { code: "bad-option", message: /"count"/ });
  table.close();
  assert.throws(() => table.cells(0), { code: "bad-rows", message: /closed/ });
});

test("added columns go beside their own rows, and wrong ones are refused", async () => {
  const choice = openTable(TREES).choose(["mass"]);
  choice.rows.reverse();
  const file = choice.toCSV(
    ["mass", "b"],
    [
      [1, -1e-12],
      [2, 0.5],
      [3, 1e20],
    ],
  );
  assert.deepEqual((await file.text()).split("\r\n"), [
    "tree,mass,height,mass_new,b",
    "oak,1.5,1,1,0",
    "elm,NA,5,,",
    "ash,1.7,2,2,0.5",
    `fir,9,8,3,${1e20}`,
    "",
  ]);
  assert.throws(() => choice.toCSV(["c"], [1, 2]), { code: "bad-rows", message: /2 × 1, but there are 3/ });
  assert.throws(() => choice.toCSV(["c"], [1, {}, 3]), { code: "not-finite", message: /Row 2/ });
  const worded = await choice.toCSV(["c"], ["=a", NaN, 3], [NaN, 2.5, NaN]).text();
  assert.deepEqual(worded.split("\r\n").slice(1, 4), ["oak,1.5,1,'=a", "elm,NA,5,", "ash,2.5,2,"]);
});

test("a table of a program's rows keeps every column, and names what is not a number", () => {
  const table = openTable([
    [1, 2, NaN],
    [2, Infinity, NaN],
    [3, 7, NaN],
  ]);
  assert.deepEqual(
    table.columns.map(({ kind }) => kind),
    ["number", "number", "empty"],
  );
  assert.match(table.choose([0, 1]).notes[0].message, /“inf” on line 2/);
  assert.throws(() => openTable([[1]], { foo: 5 }), { code: "bad-option" });
});

test("a long table keeps each word with its row, whether words repeat or not", () => {
  const cells = Array.from({ length: 9000 }, (_, row) => [
    row % 50 === 49 ? NaN : row / 8,
    `名前${row}😀`,
    row % 70 === 69 ? NaN : ["oak", "elm"][row % 2],
    row % 9 ? "many" : "3",
  ]);
  const lines = cells.map((row) => row.map((cell) => (Number.isNaN(cell) ? "n/a" : cell)).join());
  const text = ["x,name,tree,count", ...lines.toSpliced(4000, 0, "1,too,many,cells,here")].join("\n");
  assert.deepEqual(readTable(text, { allowText: true, allowMissing: true }).rows, cells);
  assert.deepEqual(
    readTable(text, { allowText: true }).rows,
    cells.filter((row) => !row.includes(NaN)),
  );
  assert.deepEqual(
    readTable(text).textColumns[1].values,
    cells.filter(([x]) => !Number.isNaN(x)).map((row) => row[2] || "n/a"),
  );
});

test("a very long table has the right rows at any width", () => {
  for (let width = 1; width <= 9; width++) {
    const rows = Array.from({ length: 7 }, (_, row) => Array.from({ length: width }, (_, at) => row + at / 16 + 0.5));
    const found = readTable(`${rows.join("\n")}\n`.repeat(45_000)).rows;
    assert.deepEqual([found.length, found.slice(0, 7), found.slice(-7)], [315_000, rows, rows]);
  }
});
