/** Files that people really bring, and the rows that are written back for them. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, openTable, readTable } from "mixscope";
import { readText } from "./support.js";

for (const { file, why, rows, columns, orRefused } of JSON.parse(readText("tests/data/files/cases.json"))) {
  test(`${file}: ${why}`, () => {
    let table;
    try {
      table = readTable(readText(`tests/data/files/${file}`));
    } catch (error) {
      if (!orRefused) throw error;
      return assert.match(error.message, /Set the (separator|decimal mark)/);
    }
    assert.deepEqual(table.rows, rows);
    if (columns) assert.deepEqual(table.columns, columns);
  });
}

test("one point among decimal commas is a slip, and any number of comments may come first", () => {
  const { rows, notes } = readTable("a;b\n29,5;1,5\n30.125;2,5\n31,25;3,5\n28,75;1,5\n");
  assert.deepEqual(rows[1], [30.125, 2.5]);
  assert.match(notes.join(), /other decimal mark on line 3/);
  assert.deepEqual(readTable(`${"# remark\n".repeat(3000)}a,b\n1.5,2\n3,4\n`).rows.flat(), [1.5, 2, 3, 4]);
});

test("a last row is a total if it holds the sums, whatever its name", () => {
  const body = "site,a,b\nx,12,1.5\ny,31,2.25\nz,17,3.5\nw,25,4\n";
  assert.equal(readTable(`${body}合計,85,11.25\n`).rows.length, 4);
  assert.equal(readTable(`${body}v,85,11\n`).rows.length, 5);
  assert.equal(
    readTable(`${body}Subtotal,85,11.25\n${body}Average,21,3\nSD,7,1\nN,8,8\n`, { allowMissing: true }).rows.length,
    8,
  );
});

test("a last row that is named as a total in German or Japanese is one, even if its sums are stale", () => {
  for (const name of ["Summe", "Gesamt:", "Mittelwert", "平均"]) {
    assert.equal(readTable(`Name;Höhe\nA;1,5\nB;2,5\nC;2,25\nD;3\n${name};99,5\n`).rows.length, 4, name);
  }
});

test("subtotals are found by their sums, and an accountant's dash is 0", () => {
  const groups =
    "a,2.1,1.5\nb,2.4,2.5\nc,2.6,2.5\nSous-total,7.1,6.5\nd,2.2,2\ne,2.3,3\nf,2.7,2.5\nSous-total,7.2,7.5\n";
  assert.deepEqual(readTable(`lieu,x,y\n${groups}Somme,14.3,14\n`).lines, [2, 3, 4, 6, 7, 8]);
  assert.deepEqual(readTable("item\tcost\na\t $ 3.50 \nb\t $ -   \nc\t $ (2.25)\n").rows.flat(), [3.5, 0, -2.25]);
});

/** The lines of a table with one column added, without their header. */
async function writtenBack(text) {
  const table = openTable(text);
  const choice = table.choose(["a", "b"]);
  const file = choice.toCSV(
    ["n"],
    choice.rows.map((_, at) => at + 1),
  );
  return (await file.text()).split("\r\n").slice(1, -1);
}

test("the saved rows are the table's, one for one, and all as long", async () => {
  const pasted = 'site\ta\tb\n"Big" Lake\t1.5\t2\n\t\t\n"\t2.5\t3\nOnly a name\n"\t3.5\t5\n# 7 East\nlast\t4.5\t1\n';
  assert.deepEqual(await writtenBack(pasted), [
    '"""Big"" Lake",1.5,2,1',
    ",,,",
    '"""",2.5,3,2',
    "Only a name,,,",
    '"""",3.5,5,3',
    "# 7 East,,,",
    "last,4.5,1,4",
  ]);
  assert.deepEqual(await writtenBack("id;a;b\n#1003;1,5;2\n#1004;;\n#1005;2,5;3;late\n#1006;3,5;1\n#1007;1;1\n"), [
    "#1003;1,5;2;;1",
    "#1004;;;;",
    "#1005;2,5;3;late;",
    "#1006;3,5;1;;2",
    "#1007;1;1;;3",
  ]);
});

test("repeated far values are found, and the ends of a rating or a tail are not", () => {
  const line = (at) => [at % 9 ? 20 + Math.sin(at) : -999, at % 7 ? 1 + (at % 5) : 99, 1 + (at % 5), 1.2 ** at].join();
  const { columns } = openTable(["a,b,c,d", ...Array.from({ length: 40 }, (_, at) => line(at))].join("\n"));
  assert.deepEqual(
    columns.map(({ markers }) => markers),
    [[{ value: -999, count: 5 }], [{ value: 99, count: 6 }], [], []],
  );
});

test("tables of words keep their header, their first row and their answers", () => {
  const read = (text) => readTable(text, { allowText: true, allowMissing: true });
  const fromR = read('"","pet","pain"\n"1","cat","None"\n"2","dog","Mild"\n"3","cat","None"\n"4","dog",NA\n');
  assert.deepEqual(fromR.columns, ["pet", "pain"]);
  assert.deepEqual(fromR.rows.flat(), ["cat", "None", "dog", "Mild", "cat", "None", "dog", NaN]);
  const regions = read("region,member,x\nEU,YES,1.5\nNA,NA,2.5\nAPAC,NO,3.5\n");
  assert.deepEqual(regions.rows[1], ["NA", NaN, 2.5]);
  const scale = read(
    `children,age\n${["0", "1", "2", "3+", "1", "3+"].map((own, at) => `${own},${30.5 + at}`).join("\n")}`,
  );
  assert.deepEqual(
    scale.rows.map(([own]) => own),
    ["0", "1", "2", "3+", "1", "3+"],
  );
});

test("separation and the best direction are those of the formulas", () => {
  const { rows } = readTable(readText("www/data/iris.csv"));
  const model = fit(rows, { k: 2, covariance: "tied" });
  const [[a, b], shift] = [model.weights, model.means[0].map((mean, at) => mean - model.means[1][at])];
  for (const [at, share] of model.separation().entries()) {
    const between = a * b * shift[at] ** 2;
    assert.ok(Math.abs(share - between / (between + model.covariances[at][at])) < 1e-12);
  }
  // Fisher's direction w has Σw along the difference of the means.
  const [direction] = model.separatingDirections();
  const ratios = model.covariances.map((row, at) => row.reduce((sum, x, i) => sum + x * direction[i], 0) / shift[at]);
  for (const ratio of ratios) assert.ok(Math.abs(ratio / ratios[0] - 1) < 1e-3);
});
