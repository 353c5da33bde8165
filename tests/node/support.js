import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { fit, MixscopeError } from "mixscope";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const SHAPES = ["full", "tied", "diag", "spherical"];

export const range = (count, make = (index) => index) => Array.from({ length: count }, (_, index) => make(index));
export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const readText = (path) => readFileSync(ROOT + path, "utf8");
export const readJson = (path) => JSON.parse(readText(path));

export function readCells(path) {
  const lines = readText(path).trim().split(/\r?\n/);
  return lines.map((line) => line.split(","));
}

/** The named columns of a built-in table, without the rows that have a gap. */
export function table(file, columns) {
  const [header, ...lines] = readCells(`www/data/${file}`);
  const rows = lines.map((cells) => columns.map((name) => Number(cells[header.indexOf(name)])));
  return rows.filter((row) => row.every(Number.isFinite));
}

/** The textbook's 600 digits and their labels. `www/tools/pack-mnist.ts` describes the format. */
export function bookDigits() {
  const bytes = gunzipSync(readFileSync(`${ROOT}www/data/mnist-book.gz`));
  const records = range(600, (image) => bytes.subarray(99 * image));
  const rows = records.map((record) => range(784, (pixel) => (record[1 + (pixel >> 3)] >> (pixel & 7)) & 1));
  return { rows, labels: records.map((record) => record[0]) };
}

/** Seeded rows of independent standard normal numbers, drawn from a Gaussian fitted to −1 and 1. */
export function noise(count, columns, seed = 0) {
  const { rows } = fit([-1, 1], { k: 1 }).sample(count * columns, { seed });
  return range(count, (row) => range(columns, (column) => rows[row * columns + column][0]));
}

/** Correlated groups, 12 deviations apart. Row n belongs to group n mod k. */
export function blobs(count, columns, k, seed = 0) {
  const centre = (group, column) => 12 * (column % 2 ? (group * group) % 3 : group);
  return noise(count, columns + 1, seed).map(([shared, ...own], row) =>
    own.map((value, column) => centre(row % k, column) + 0.8 * value + 0.6 * shared),
  );
}

/** Noisy copies of k patterns of bits. Row n belongs to group n mod k. */
export function bits(count, columns, k, seed = 0) {
  const flip = (row) => (value, column) => Number((column % k === row % k) !== value > 1.3);
  return noise(count, columns, seed).map((values, row) => values.map(flip(row)));
}

/** Rows and options for each covariance shape, and for bits. */
export function everyKind() {
  const gaussian = SHAPES.map((covariance) => [covariance, blobs(90, 3, 3), { k: 3, covariance }]);
  return [...gaussian, ["bernoulli", bits(90, 20, 3), { k: 3, family: "bernoulli" }]];
}

/** How often each value occurs. */
export function counts(values) {
  const found = new Map();
  for (const value of values) found.set(value, (found.get(value) ?? 0) + 1);
  return [...found.values()];
}

export function adjustedRand(a, b) {
  const pairs = (labels) => sum(counts(labels).map((count) => (count * (count - 1)) / 2));
  const chance = (pairs(a) * pairs(b)) / pairs(a.map(() => 0));
  return (pairs(a.map((label, row) => `${label} ${b[row]}`)) - chance) / ((pairs(a) + pairs(b)) / 2 - chance);
}

/** Compares numbers or nested arrays, to within 1e-8 × |expected| + `absolute`. */
export function assertClose(found, expected, what = "value", absolute = 1e-12) {
  if (!Array.isArray(expected)) {
    const isClose = Math.abs(found - expected) <= 1e-8 * Math.abs(expected) + absolute;
    return assert.ok(typeof found === "number" && isClose, `${what}: ${found} is not ${expected}`);
  }
  assert.equal(found.length, expected.length, `${what}: length`);
  for (const [index, item] of expected.entries()) assertClose(found[index], item, `${what}[${index}]`, absolute);
}

export function assertShares(rows) {
  for (const shares of rows) {
    assert.ok(Math.min(...shares) >= 0, `${shares}`);
    assertClose(sum(shares), 1, "the sum of the shares");
  }
}

/** For `assert.throws` and `assert.rejects`: a MixscopeError with this code and a message like this. */
export function refusal(code, message = /./) {
  return (error) => {
    assert.ok(error instanceof MixscopeError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  };
}

/** Runs a module in a new process, and returns what it printed. The time limit only catches a hang. */
export function runModule(input) {
  const options = { cwd: ROOT, input, encoding: "utf8", timeout: 120_000 };
  return execFileSync(process.execPath, ["--input-type=module"], options);
}

const cycle = [];
cycle.push(cycle, cycle);

/** Values that no option or field may have. Some would exhaust the stack or the memory of a naive reader. */
export const JUNK = [
  {},
  () => 1,
  Symbol("junk"),
  cycle,
  range(100_000).reduce((inner) => [inner], []),
  range(100_000).reduce((inner) => ({ inner }), {}),
  new Array(2 ** 32 - 1),
];
