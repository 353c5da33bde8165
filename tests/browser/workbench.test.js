/** The workbench, from a file as it really comes to the results that are taken away. */

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Mixture } from "mixscope";
import { csvOf, groups, noise, openBench, range } from "./bench.js";
import { newPage, pictureOf, post, serve, snapshotOf } from "./support.js";

test("with no attributes it fits an example, and its run can be stepped", async (t) => {
  const { page, figure, sees } = await openBench(t, "");
  const { rowCount, weights, accuracy, step, lastStep, means, covariances, deviations } = await snapshotOf(figure);
  assert.deepEqual([rowCount, weights.length, step], [344, 3, lastStep]);
  assert.ok(accuracy > 0.9);
  await sees("344 rows, fitted with 6 gaps");
  assert.equal(deviations[0][2], Math.sqrt(covariances[0][2][2]));
  const cells = figure.locator(".components tr", { hasText: "flipper_length_mm" }).locator("td");
  assert.deepEqual((await cells.allTextContents()).slice(0, 2), [means[0][2].toFixed(2), deviations[0][2].toFixed(2)]);

  const matrix = await pictureOf(figure);
  await figure.getByLabel("View").selectOption("pair");
  await figure.getByLabel("Across").waitFor();
  assert.notEqual(await pictureOf(figure), matrix);
  await figure.evaluate((element) => element.seek(1));
  assert.equal((await snapshotOf(figure)).phase, "E");
  assert.deepEqual(
    page.requested.map((url) => new URL(url).pathname),
    ["/post", "/mixscope.js", "/mixscope-extra.js"],
  );
});

test("a semicolon file with decimal commas and a title becomes a CSV with the right clusters", async (t) => {
  const { load, download, sees } = await openBench(t);
  const lines = groups(40).map((row, at) => `${at + 1};${row.map((x) => x.toFixed(2).replace(".", ",")).join(";")}`);
  lines[4] = "5;k. A.;1,5";
  await load("messung.csv", `Messung vom Mai\r\n\r\nNr;Länge;Höhe\r\n${lines.join("\r\n")}\r\n`);
  await sees("“k. A.” on line 8");

  const [header, ...rows] = (await download("Rows with clusters")).trimEnd().split("\r\n");
  assert.equal(header, "\ufeffNr;Länge;Höhe;cluster;responsibility_1;responsibility_2");
  const results = [";1;1;0", ";2;0;1"];
  if (!rows[0].endsWith(results[0])) results.reverse();
  assert.deepEqual(
    rows,
    lines.map((line, at) => line + results[at % 2]),
  );
});

test("a failed load leaves the data and the fit in place", async (t) => {
  const { figure, pick, sees, download } = await openBench(t);
  const state = async () => [await snapshotOf(figure), await pictureOf(figure), await download("Rows with clusters")];
  const before = await state();
  await pick("book.xlsx", "PK\x03\x04\x14\0\0");
  await sees("is not an .xlsx workbook");
  await pick("list.json", '{"name":"tools"}');
  await sees("not a model that mixscope saved");
  await pick("model.json", '{"format":"mixscope","version":1}');
  await sees("not an intact mixscope model");

  const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "huge.csv"), "");
  truncateSync(join(folder, "huge.csv"), 200_000_001);
  await figure.locator("input[type=file]").setInputFiles(join(folder, "huge.csv"));
  await sees("the limit is 200 MB");
  assert.deepEqual(await state(), before);
});

test("pasted cells that could mean two things wait for the user's word", async (t) => {
  const { figure, sees } = await openBench(t, 'k="1"');
  await figure.getByLabel("or paste cells here").evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "mass\tage\n1,000\t5\n3,000\t2\n2,000\t8\n");
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await sees("Line 2 has “1,000”");
  await figure.locator(".problem").getByLabel("Decimal mark").selectOption(".");
  await figure.locator(".tally", { hasText: "pasted cells" }).waitFor();
  assert.deepEqual((await snapshotOf(figure)).means[0].map(Math.round), [2000, 5]);

  await figure.getByLabel("Kind of mass").selectOption("ignored");
  await figure.locator(".components", { hasNotText: "mass" }).waitFor();
  assert.deepEqual((await snapshotOf(figure)).means[0].map(Math.round), [5]);
});

test("a dropped file in UTF-16 is read", async (t) => {
  const { figure, sees } = await openBench(t);
  const bytes = [...Buffer.from(`\ufeff長さ,重さ\n${csvOf(groups(20))}`, "utf16le")];
  await figure.evaluate((element, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], "excel.txt"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, bytes);
  await sees("長さ");
  assert.equal((await snapshotOf(figure)).rowCount, 20);
});

test("markup and formulas stay text, on the page and in the files", async (t) => {
  const { figure, load, download, press } = await openBench(t);
  const [markup, formula] = ['<img src=x onerror="alert(1)">', "=1+1"];
  const rows = groups(20).map((row, at) => [...row, at % 2 ? "@SUM(A1)" : "-x;=2"]);
  await load("odd.csv", csvOf([[`"${markup.replaceAll('"', '""')}"`, formula, "+kind"], ...rows]));
  assert.equal(await figure.locator("img").count(), 0);
  assert.equal(await figure.locator("bdi", { hasText: markup }).count(), 2);

  const [header, first, second] = (await download("Rows with clusters")).split("\r\n");
  assert.ok(header.startsWith(`\ufeff"<img src=x onerror=""alert(1)"">",'=1+1,'+kind,`));
  assert.ok(first.startsWith(`${rows[0][0]},${rows[0][1]},"'-x;=2",`));
  assert.ok(second.includes(",'@SUM(A1),"));
  assert.deepEqual(JSON.parse(await download("Model")).columns, [markup, formula]);
  await press(/^Python$/);
  assert.ok((await download("Save the Python")).includes(`\ncolumns = ${JSON.stringify([markup, formula])}\n`));
  await figure.evaluate((element) => element.setAttribute("k", "1"));
  await figure.locator(".python").waitFor({ state: "detached" });
});

test("a saved model scores new rows by their column names", async (t) => {
  const { figure, load, download, pick, sees, press } = await openBench(t);
  await load("old.csv", csvOf([["x", "y"], ...groups(30)]));
  const json = await download("Model");
  const model = Mixture.fromJSON(json);
  await load("other.csv", csvOf([["a", "b"], ...groups(10)]));
  await pick("old-model.json", json);
  await sees("The model needs “x”, “y”");

  const { weights, rowCount } = await load("new.csv", "y,extra,x\n499,7,10.1\n2,7,0.2\n1,8,0\n");
  assert.deepEqual([weights, rowCount], [model.weights, 3]);
  const clusters = (await download("Rows with clusters"))
    .trim()
    .split("\r\n")
    .slice(1)
    .map((line) => line.split(",")[3] - 1);
  assert.deepEqual(
    clusters,
    model.predict([
      [10.1, 499],
      [0.2, 2],
      [0, 1],
    ]),
  );
  await press("Close the model");
  await figure.getByRole("button", { name: "Let BIC choose" }).waitFor();
  assert.notDeepEqual((await snapshotOf(figure)).weights, model.weights);
});

test("BIC chooses among the 14 structures, and its chart and its menu open the others", async (t) => {
  const { figure, load, press, sees, once } = await openBench(t, 'k="5"');
  await load("geyser.csv", readFileSync("www/data/faithful.csv"));
  await press("Let BIC choose");
  await sees("Of 129 models, BIC is lowest for K = 3, tied");
  const { weights, covariances } = await snapshotOf(figure);
  assert.deepEqual([weights.length, covariances.length], [3, 2]);

  const chart = figure.getByRole("button", { name: "Open a model" });
  const { width, height } = await chart.boundingBox();
  await chart.click({ position: { x: (width * 0.04) / 1.08 + width / 9.72, y: height * 0.8 } });
  await once(({ weights }) => weights.length === 2);
  const menu = figure.getByRole("combobox", { name: "Open a model" });
  await menu.selectOption(await menu.locator("option", { hasText: "K = 4, round, one size" }).getAttribute("value"));
  await once(({ weights }) => weights.length === 4);
  assert.equal(await figure.getAttribute("covariance"), "EII");
});

test("a table with more columns than Gaussians can take opens with the first of them", async (t) => {
  const { load, sees } = await openBench(t, 'k="2" covariance="diag" starts="1"');
  const rows = range(12, (row) => range(1100, (column) => 9 * (row % 2) + noise(1100 * row + column)));
  assert.equal((await load("genes.csv", csvOf(rows))).means[0].length, 1024);
  await sees("1,024 of the 1,100 columns of numbers are chosen.");
});

test("bits suggest the Bernoulli family, and grey levels get a threshold", async (t) => {
  const { figure, load } = await openBench(t);
  const half = (at, pixel, side) => (at % 2 ? pixel % side : Math.floor(pixel / side)) < side / 2;
  const bits = await load(
    "sample-images.txt",
    csvOf(range(30, (at) => range(784, (pixel) => Number(half(at, pixel, 28))))),
  );
  assert.deepEqual([bits.rowCount, bits.means[0].length, bits.covariances], [30, 784, undefined]);
  await figure.getByRole("button", { name: "image 1", exact: true }).waitFor();
  assert.equal(await figure.getByLabel("1 if above").count(), 0);

  const grey = range(30, (at) => [3 + (at % 2), ...range(64, (pixel) => (half(at, pixel, 8) ? 255 - at : at))]);
  const { accuracy, means } = await load("fashion.csv", csvOf(grey));
  assert.deepEqual([accuracy, means[0].length], [1, 64]);
  assert.equal(await figure.getByLabel("1 if above").inputValue(), "127");

  await load("votes.csv", csvOf([["a", "b", "c"], ...range(20, (at) => [at % 2, 1 - (at % 2), Number(at > 5)])]));
  assert.equal(await figure.getByLabel("All fitted columns").inputValue(), "flag");

  const pixels = (at) => range(64, (pixel) => (pixel > 0 && half(at, pixel, 8) ? 255 - at : 0));
  assert.equal((await load("last.csv", csvOf(range(30, (at) => [...pixels(at), at % 2])))).accuracy, 1);
  assert.equal(await figure.getByLabel("Compare with").inputValue(), "64");
});

test("a page can give the rows, also to other figures and where workers are forbidden", async (t) => {
  const page = await newPage(t, { allow: /worker/i });
  const body = post(
    '<mix-scope figure="workbench" k="1" src="/t.csv"></mix-scope><mix-scope k="1" src="/t.csv"></mix-scope>',
  );
  const headers = { "content-security-policy": "default-src 'self' 'wasm-unsafe-eval'; worker-src 'none'" };
  await page.goto(`${await serve({ "/post": { body, headers }, "/t.csv": "a;b\n1,5;2\n4,5;9\n3;1\n" })}/post`);
  const [bench, plain] = await page.locator("mix-scope").all();
  for (const figure of [bench, plain]) assert.deepEqual((await snapshotOf(figure)).means[0].map(Math.round), [3, 4]);
  await bench.evaluate(
    (element) =>
      Object.assign(element, {
        rows: [
          [1, 20],
          [2, 50],
          [3, 20],
        ],
      }) && null,
  );
  assert.deepEqual((await snapshotOf(bench)).means[0].map(Math.round), [2, 30]);
});
