/** The lab's files. Running its notebooks needs Python, and is part of `npm run hosts`. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { fit } from "mixscope";
import { assertClose, bookDigits, ROOT, range, readCells, readJson, readText, sum, table } from "./support.js";

const STUDENT = readJson("dist/lab/em-lab.ipynb");
const SOLUTION = readJson("dist/lab/em-lab-solution.ipynb");
const REFERENCE = readJson("dist/lab/reference.json");
const DIGITS = bookDigits();

const texts = ({ cells }) => cells.map(({ source }) => source.join(""));
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

test("the archive holds the same files as the folder", () => {
  const archive = Object.entries(unzipSync(readFileSync(`${ROOT}dist/lab.zip`)));
  const names = readdirSync(`${ROOT}dist/lab`).map((name) => `lab/${name}`);
  assert.deepEqual(archive.map(([name]) => name).sort(), names.sort());
  for (const [name, bytes] of archive) assert.ok(strFromU8(bytes) === readText(`dist/${name}`), name);
});

test("the README names every file, and credits the digits", () => {
  const readme = readText("dist/lab/README.md");
  for (const name of readdirSync(`${ROOT}dist/lab`)) assert.ok(name === "README.md" || readme.includes(name), name);
  assert.match(readme, /LeCun.*CC BY-SA 3\.0/);
});

test("the data files hold Old Faithful and the textbook's digits", () => {
  assert.equal(readText("dist/lab/faithful.csv"), readText("www/data/faithful.csv"));
  const lines = DIGITS.rows.map((row) => row.join());
  assert.deepEqual(readText("dist/lab/sample-images.txt").split("\n"), [...lines, ""]);
  const [header, ...rows] = readCells("dist/lab/digits.csv");
  assert.deepEqual(header, ["label", ...range(784, (pixel) => `pixel${pixel}`)]);
  assert.deepEqual(
    rows.map((row) => row.join()),
    lines.map((line, image) => `${DIGITS.labels[image]},${line}`),
  );
});

test("both notebooks are nbformat 4, and have not been run", () => {
  for (const { nbformat, metadata, cells } of [STUDENT, SOLUTION]) {
    assert.deepEqual([nbformat, metadata.kernelspec.name], [4, "python3"]);
    assert.equal(new Set(cells.map(({ id }) => id)).size, cells.length);
    for (const { id, cell_type, source, ...rest } of cells) {
      const expected = { code: { metadata: {}, execution_count: null, outputs: [] }, markdown: { metadata: {} } };
      assert.deepEqual(rest, expected[cell_type], id);
      assert.doesNotMatch(source.join(""), /^$|SOLUTION|# %%/, id);
    }
  }
});

test("no line of an answer is in the student's notebook or in the checks", () => {
  const answers = captures(readText("www/lab/lab.py"), /# BEGIN SOLUTION(.*?)# END SOLUTION/gs);
  const lines = answers.flatMap((answer) => answer.split("\n")).map((line) => line.trim().replace(/^# /, ""));
  // Short lines, such as `plt.show()`, give nothing away.
  const telling = lines.filter((line) => line.length > 40);
  assert.ok(telling.length > answers.length);
  const [given, solved] = [texts(STUDENT).join() + readText("dist/lab/check.py"), texts(SOLUTION).join()];
  for (const line of telling) assert.deepEqual([given.includes(line), solved.includes(line)], [false, true], line);
});

test("each task is a bare function with its check right beneath it", () => {
  const cells = texts(STUDENT);
  const tasks = range(cells.length).filter((index) => /^def .*NotImplementedError/s.test(cells[index]));
  assert.equal(tasks.length, captures(cells.join("\n"), /^### Task (\d+)/gm).length);
  assert.ok(tasks.length > 0);
  for (const index of tasks) {
    const [, name] = /^def (\w+)\(.*\):\n {4}"""[^"]+"""\n {4}raise NotImplementedError$/.exec(cells[index]) ?? [];
    assert.ok(cells[index + 1].startsWith(`check.${name}(${name}`), cells[index]);
  }
});

test("links to the lesson lead to sections that it has", () => {
  const ids = captures(texts(SOLUTION).join(), /\.\.\/index\.html#([\w-]+)/g);
  assert.ok(ids.length > 0);
  for (const id of ids) assert.ok(readText("index.html").includes(`id="${id}"`), id);
});

test("each reference run ends where a fit from its start does", () => {
  const runs = [
    [REFERENCE.faithful, table("faithful.csv", ["eruptions", "waiting"]), { regularization: 0 }],
    [REFERENCE.madeUp, REFERENCE.madeUp.rows, { regularization: 0 }],
    [REFERENCE.digits, DIGITS.rows, { family: "bernoulli", regularization: REFERENCE.smoothing }],
  ];
  for (const [{ path, logLikelihoods }, rows, options] of runs) {
    const [weights, means, covariances] = path[0];
    const init = { weights, means, covariances };
    const model = fit(rows, { ...options, k: weights.length, init, tolerance: 0, maxIterations: path.length - 1 });
    assertClose(path.at(-1).slice(0, 2), [model.weights, model.means]);
    assertClose(logLikelihoods.at(-1), model.logLikelihood);
  }
});

test("the plain product underflows from the digits' start, as the notebook says", () => {
  const [, masters] = REFERENCE.digits.path[0];
  const product = (row, master) => master.reduce((total, chance, i) => total * (row[i] ? chance : 1 - chance), 1);
  assert.ok(DIGITS.rows.some((row) => sum(masters.map((master) => product(row, master))) === 0));
});
