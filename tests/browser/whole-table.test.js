/** The workbench on whole tables: categories, gaps, weights, markers and workbooks. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fit, Mixture, readTable } from "mixscope";
import { csvOf, groups, noise, openBench, range } from "./bench.js";
import { snapshotOf } from "./support.js";

const data = (path) => readFileSync(`tests/data/${path}`);
const reference = JSON.parse(data("reference/tables.json"));
const cellsOf = (text) => readTable(text, { allowMissing: true, allowText: true });

function assertReaches({ logLikelihood, weights }, known) {
  assert.ok(Math.abs(logLikelihood - known.logLikelihood) < 0.05, `${logLikelihood}`);
  for (const [k, weight] of weights.toSorted().entries())
    assert.ok(Math.abs(weight - known.weights.toSorted()[k]) < 0.01, `${weights}`);
}

test("election.csv, as it is, gives poLCA's three classes on all its rows", async (t) => {
  const { figure, load, press } = await openBench(t, "");
  const snapshot = await load("election.csv", data("tables/election.csv"));
  assert.equal(snapshot.rowCount, 1785);
  assertReaches(
    snapshot,
    reference.categorical.find(({ file }) => file === "election.csv"),
  );
  const svg = await figure.evaluate(async (element) => (await element.export("svg")).text());
  assert.equal(svg.split("4 Not well at all").length, 13);
  await press(/^Python$/);
  assert.match(await figure.locator(".python").inputValue(), /^# scikit-learn cannot express this model/);
});

test("the penguins fit with island and sex, lose no row, and can have their gaps filled", async (t) => {
  const { figure, load, kinds, download } = await openBench(t, 'k="2" covariance="diag"');
  const snapshot = await load("birds.csv", readFileSync("www/data/penguins.csv"));
  const measured = range(4, () => "measurement");
  assert.deepEqual(await kinds(), ["ignored", "category", ...measured, "category", "ignored"]);
  assert.equal(snapshot.rowCount, 344);
  assertReaches(snapshot, JSON.parse(data("reference/mixed.json"))[0]);
  assert.equal(readTable(await download("Rows with"), { columns: ["cluster"] }).rows.length, 344);

  const model = Mixture.fromJSON(await download("Model"));
  await figure.getByLabel("Fill in gaps").check();
  const [, ...lines] = (await download("Rows with")).split("\r\n").map((line) => line.split(","));
  const [[, , , , , sex]] = model.impute([["Torgersen", 34.1, 18.1, 193, 3475, null]]);
  assert.deepEqual([lines[8][2], lines[8][6], lines[8].at(-1), lines[7].at(-1)], ["34.1", sex, "sex", ""]);
  assert.ok(!lines.flat().includes("NA"));
});

test("a workbook and a CSV from LibreOffice give one fit, and the saved rows keep every cell", async (t) => {
  const { figure, page, load, download, once } = await openBench(t);
  const text = data("files/nests.csv").toString();
  const [fromText, saved] = [await load("nests.csv", text), await download("Rows with")];
  assert.ok(!page.requested.some((url) => url.includes("workbook")));
  assert.deepEqual(await load("nests.xlsx", data("files/nests.xlsx")), fromText);
  assert.equal(await download("Rows with"), saved);
  assert.equal(saved.slice(1).replace(/(,[^,]*){3}\r\n/g, "\n"), text);

  await figure.getByLabel("Sheet").selectOption("Depths");
  assert.equal((await once(({ rowCount }) => rowCount === 20)).means[0].length, 1);
  await figure.getByLabel("Sheet").selectOption("Nests");
  assert.deepEqual(await once(({ rowCount }) => rowCount > 20), fromText);
});

test("one table gives one fit, however it was saved", async (t) => {
  const { load } = await openBench(t);
  const rows = groups(40).map(([x, y], at) => [
    at === 3 ? null : x.toFixed(2),
    y.toFixed(1),
    at % 3 > 0,
    "ab"[at % 2],
    1 + (at % 4),
  ]);
  const saved = (separator, cell, before = () => []) =>
    [["x", "y", "seen", "side", "rating"], ...rows]
      .map((row, at) => [...before(at), ...row.map(cell)].join(separator))
      .join("\r\n");
  const flags = (cell, words) => (typeof cell === "boolean" ? words[Number(cell)] : cell);
  const expected = await load(
    "plain.csv",
    saved(",", (cell) => flags(cell, [0, 1]) ?? ""),
  );
  for (const [name, body] of Object.entries({
    "german.csv": `\ufeff${saved(";", (cell) => `${flags(cell, ["FALSE", "TRUE"]) ?? ""}`.replace(".", ","))}`,
    "r.csv": saved(
      ",",
      (cell) => flags(cell, ["FALSE", "TRUE"]) ?? "NA",
      (at) => [`"${at || ""}"`],
    ),
    "pandas.tsv": saved(
      "\t",
      (cell) => flags(cell, ["False", "True"]) ?? "",
      (at) => [at ? at - 1 : ""],
    ),
  }))
    assert.deepEqual(await load(name, body), expected, name);
});

test("a column can be the row weight, and counts get Poisson components", async (t) => {
  const { load, kindOf, once } = await openBench(t);
  await load("deaths.csv", data("tables/deaths.csv").toString());
  await kindOf("notices").selectOption("count");
  await kindOf("days").selectOption("weight");
  assertReaches(await once(({ means, deviations }) => means[0].length === 1 && !deviations), reference.poisson);
});

test("a marker is missing after one press, outliers are allowed for, and stray rows are listed", async (t) => {
  const { figure, load, press, sees, once, download } = await openBench(t);
  const rows = groups(200).map(([x, y], at) => [at % 50 === 7 ? -999 : x, at === 20 ? 40 : y]);
  await load("lab.csv", csvOf([["x", "y"], ...rows]));
  await sees("−999 comes 4 times in “x”");
  await press("Treat as missing");
  const gapped = rows.map(([x, y]) => [x === -999 ? null : x, y]);
  const { means } = await once(({ means }) => means.every(([x]) => Math.abs(x - 5) < 5.5 && Math.abs(x - 5) > 4.5));
  assert.deepEqual(means, fit(gapped, { k: 2, allowMissing: true }).means);
  assert.deepEqual(await figure.locator(".doubts th[scope=row]").allTextContents(), ["21"]);
  await figure.getByLabel("Mark doubt").check();
  const [{ values }] = cellsOf(await download("Rows with")).textColumns;
  assert.deepEqual([values.indexOf("fits none"), values.filter(Boolean).length], [20, 1]);

  await figure.getByLabel("Allow for outliers").check();
  await sees("centre");
  const { family, missing } = JSON.parse(await download("Model"));
  assert.deepEqual([family, missing], ["student", [[-999], []]]);
});

test("many measurements are drawn in the directions that separate them, and names stay apart", async (t) => {
  const { figure, load } = await openBench(t);
  const names = range(6, (at) => `concentration_in_the_sample_of_compound_${at}`);
  const row = (at) => [
    ...range(6, (own) => noise(6 * at + own) + (own === 5 ? 9 * (at % 2) : 0)),
    `Segment ${"ABCDEFGH"[at % 8]}`,
  ];
  await load("wide.csv", csvOf([[...names, "segment"], ...range(80, row)]));
  const svg = await figure.evaluate(async (element) => (await element.export("svg")).text());
  assert.ok(svg.includes("direction 2") && svg.includes("Segment H"));
  const order = [...svg.matchAll(/nd_(\d)/g)].map(([, at]) => at);
  assert.deepEqual([order[0], order.length], ["5", 6]);
});

test("a model of grey levels from 0 to 255 scores a table from 0 to 1, and says so", async (t) => {
  const { figure, load, download, pick, sees } = await openBench(t);
  const images = range(30, (at) => range(64, (pixel) => ((at % 2 ? pixel % 8 : pixel >> 3) < 4 ? 255 - at : at)));
  const clusters = async () => readTable(await download("Rows with"), { columns: ["cluster"] }).rows;
  await load("bytes.csv", csvOf(images));
  const [json, expected] = [await download("Model"), await clusters()];
  await load("shares.csv", csvOf(images.map((image) => image.map((level) => level / 255))));
  await pick("model.json", json);
  await sees("The model counted values above 127 as 1, but these go from 0 to 1.");
  await snapshotOf(figure);
  assert.deepEqual(await clusters(), expected);
  assert.equal(await figure.getByRole("button", { name: "Play" }).isVisible(), false);
});

test("a model scores answers in any spelling, and names those that it does not know", async (t) => {
  const { load, download, pick, sees } = await openBench(t);
  const header = ["smokes", "area", "plan"];
  await load(
    "old.csv",
    csvOf([header, ...range(40, (at) => (at % 2 ? ["Yes", "North", "Full"] : ["No", "South", "Basic"]))]),
  );
  const clusters = async () => readTable(await download("Rows with"), { columns: ["cluster"] }).rows.flat();
  const [json, [no, yes]] = [await download("Model"), await clusters()];
  await pick("model.json", json);
  await load("new.csv", csvOf([header, ["y", "NORTH", "full"], ["n", "East", "basic"]]));
  await sees("The model does not know “East” in “area”");
  assert.deepEqual(await clusters(), [yes, no]);
  await load("flags.csv", csvOf([header, ["FALSE", "West", "None"], ["TRUE", "West", "None"]]));
  assert.deepEqual(await clusters(), [no, yes]);
});

test("gaps are filled as their column is spelled, and text in one stays", async (t) => {
  const { figure, load, download } = await openBench(t);
  const rows = groups(40).map(([x, y], at) => [x.toFixed(2), `${y.toFixed(1)}%`, at % 2 ? "yes" : "no"]);
  [rows[1][2], rows[2][0], rows[3][1], rows[4]] = ["", "<0.5", "", ["NA", "NA", "NA"]];
  await load("lab.csv", csvOf([["x", "share", "label2"], ...rows]));
  await figure.getByLabel("Kind of label2").selectOption("flag");
  await figure.getByText("chance of 1").first().waitFor();
  await figure.getByLabel("Fill in gaps").check();
  const [, ...lines] = (await download("Rows with")).split("\r\n").map((line) => line.split(","));
  assert.deepEqual([lines[1][2], lines[2][0], lines[2].at(-1), lines[4].join()], ["yes", "<0.5", "", "NA,NA,NA,,,,"]);
  assert.match(lines[3][1], /^(499|500)\.\d+%$/);
});

test("the kinds of a survey's columns are guessed", async (t) => {
  const { load, kinds } = await openBench(t);
  const row = (at) => [
    1001 + ((7 * at) % 60),
    20_000 + 37 * at * (at % 5),
    "YN"[at % 2],
    at % 9 ? 1 + (at % 5) : 99,
    at % 4,
    noise(at),
  ];
  await load("survey.csv", csvOf([["Case", "zip", "smokes", "rating", "children", "mass"], ...range(60, row)]));
  assert.deepEqual(await kinds(), ["ignored", "ignored", "flag", "category", "count", "measurement"]);
});
