import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, fitAsync, kMeans, select, selectAsync, steps } from "mixscope";
import { adjustedRand, assertClose, blobs, counts, noise, range, refusal, runModule, sum } from "./support.js";

const measured = blobs(150, 6, 3).map((row) => row.map((value, column) => value / (column + 4)));
const counted = measured.map((row) => row.map((value) => Math.round(Math.abs(value))));
const gapped = (rows) => rows.map((row, at) => row.map((value, column) => ((at + column) % 11 ? value : NaN)));
const repeated = (rows, copies) => range(rows.length * copies, (at) => rows[at % rows.length]);
const mixed = measured.map((row, at) => [...row.slice(0, 3), ...counted[at].slice(3)]);

for (const [name, rows, own] of [
  ["full covariances", measured, {}],
  ["a tied covariance", measured, { covariance: "tied" }],
  ["gaps", gapped(measured), { allowMissing: true }],
  ["gaps in uncorrelated columns", gapped(measured), { allowMissing: true, covariance: "diag" }],
  ["heavy tails", gapped(measured), { allowMissing: true, family: "student" }],
  ["counts", gapped(counted), { allowMissing: true, family: "poisson" }],
  ["categories", counted, { family: "categorical" }],
  ["bits", counted.map((row) => row.map((value) => value % 2)), { family: "bernoulli" }],
  ["a list of families", mixed, { family: ["gaussian", "gaussian", "student", "poisson", "categorical", "poisson"] }],
]) {
  test(`with ${name}, the sums over the parts of a long table are those of its weighted rows`, () => {
    const init = fit(rows, { ...own, k: 3, init: "random", starts: 1, maxIterations: 1 });
    const options = { ...own, k: 3, init, maxIterations: 3, tolerance: 0, starts: 1 };
    const long = fit(repeated(rows, 400), options);
    const short = fit(rows, { ...options, rowWeights: rows.map(() => 400) });
    for (const part of ["logLikelihood", "weights", "means", "covariances", "probabilities", "degreesOfFreedom"]) {
      if (short[part]) assertClose(long[part], short[part], part, 1e-9);
    }
  });
}

test("a search on rows that repeat ends where one on the weighted rows does, and steps ends there too", () => {
  const rows = repeated(counted, 60);
  for (const family of ["poisson", "categorical"]) {
    const model = fit(rows, { k: 2, family });
    const weighted = fit(counted, { k: 2, family, rowWeights: counted.map(() => 60) });
    assert.ok(model.converged && model.objective > weighted.objective - 0.01, family);
    assertClose(model.logLikelihood, sum(model.scoreSamples(rows)));
    assert.deepEqual([...steps(rows, { k: 2, family })].at(-1).means, model.means);
  }
});

test("each of a hundred groups gets its own component", () => {
  const rows = noise(20_000, 2, 5).map(([x, y], row) => [x + 7 * (row % 10), y + 7 * (Math.floor(row / 10) % 10)]);
  const model = fit(rows, { k: 100 });
  assert.ok(model.weights.every((weight) => Math.abs(weight - 0.01) < 0.001));
  assertClose(model.logLikelihood, sum(model.scoreSamples(rows)));
});

test("k-means on a large table finds groups that a plain sample would miss", () => {
  const labels = range(40_000, (row) => (row < 12 ? 8 + (row % 4) : row % 8));
  const rows = noise(40_000, 2, 6).map(([x, y], row) => [x + 12 * labels[row], y + (row < 12 ? 400 * labels[row] : 0)]);
  for (const seed of range(4)) {
    const found = kMeans(rows, { k: 12, seed });
    assert.equal(counts(found.labels).length, 12);
    assert.ok(found.converged && adjustedRand(found.labels, labels) > 0.999);
  }
});

test("among many structures, each model is a converged fit, and the best is as good as fit's", () => {
  for (const [rows, own] of [
    [measured, {}],
    [gapped(measured), { allowMissing: true, rowWeights: range(150, (row) => Math.min(row % 8, 1)) }],
    [measured, { family: "student" }],
  ]) {
    const ranking = select(rows, { ...own, k: [1, 2, 3, 4], covariance: "all" });
    assert.equal(new Set(ranking.map(({ model }) => model.k + model.covariance)).size, 56);
    for (const { model } of ranking) {
      assert.ok(model.converged);
      assertClose(model.logLikelihood, sum(model.scoreSamples(rows).map((x, row) => x * (own.rowWeights?.[row] ?? 1))));
    }
    const { k, covariance, bic } = ranking[0].model;
    assert.ok(k === 3 && bic < fit(rows, { ...own, k, covariance }).bic + 0.05);
  }
});

const long = blobs(12_000, 6, 4).map((row) => row.map((value, column) => (column < 2 ? value / 5 : value % 3)));

test("any number of threads gives fit's model and select's ranking", async () => {
  const choice = { k: [2, 3, 4], covariance: "all" };
  const expected = JSON.stringify([fit(long, { k: 4 }), select(long.slice(0, 1500), choice)]);
  for (const threads of [1, 2, 3]) {
    const model = await fitAsync(long, { k: 4, threads });
    assert.equal(JSON.stringify([model, await selectAsync(long.slice(0, 1500), { ...choice, threads })]), expected);
  }
});

test("fits that compete for helpers, and one that is cancelled, leave the others right", async () => {
  const stop = new AbortController();
  const cancelled = fitAsync(long, { k: 6, threads: 3, signal: stop.signal, onProgress: () => stop.abort() });
  const others = Promise.all([3, 4].map((k) => fitAsync(long, { k, threads: 3 })));
  await assert.rejects(cancelled, { name: "AbortError" });
  assert.deepEqual(await others, [fit(long, { k: 3 }), fit(long, { k: 4 })]);
});

test("a refusal is the same with helpers, and so is the progress's end", async () => {
  await assert.rejects(fitAsync([...long, [1, 2, 3, 4, 5, Infinity]], { k: 4, threads: 2 }), refusal("not-finite"));
  const reports = [];
  await selectAsync(long, { k: [2, 3, 4], threads: 2, onProgress: ({ start }) => reports.push(start) });
  assert.deepEqual([reports, reports.at(-1)], [reports.toSorted(), 3]);
  for (const threads of [0, 1.5, "2", null]) {
    await assert.rejects(fitAsync(long, { k: 4, threads }), refusal("bad-option", /"threads"/));
  }
});

test("helpers send results, start only for long work, and let the process end", () => {
  const output = runModule(`
    import { fitAsync } from "mixscope";
    let [workers, heard] = [0, 0];
    process.on("worker", () => workers++);
    globalThis.MessageChannel = class extends MessageChannel {
      constructor() {
        super();
        this.port2.addEventListener("message", ({ data }) => data?.length && heard++);
      }
    };
    const rows = Array.from({ length: 30000 }, (_, row) => [1, 2, 3, 4, 5].map((by) => Math.sin(row * by * by)));
    await fitAsync(rows.slice(0, 100), { k: 2, threads: 2 });
    console.log(workers);
    const stop = new AbortController();
    const endless = { k: 8, starts: 1, tolerance: 0, maxIterations: 1e6, threads: 2, signal: stop.signal };
    await fitAsync(rows, { ...endless, onProgress: () => heard > 3 && stop.abort() }).catch(() => console.log(workers));
  `);
  assert.equal(output, "0\n1\n");
});

test("one Gaussian learns the same from a long table with gaps as from its weighted rows", () => {
  // One row is nothing but gaps, and in the others of some patterns a column is constant.
  const rows = [...gapped(measured), range(6, () => NaN), [1, NaN, NaN, 2, NaN, 3], [1, NaN, NaN, 4, NaN, 1]];
  const rowWeights = rows.map((_, row) => 1 + (row % 4));
  const options = {
    k: 1,
    allowMissing: true,
    init: { means: [range(6)], covariances: [range(6, (i) => range(6, (j) => 1 + 3 * (i === j)))] },
  };
  for (const maxIterations of [1, 4]) {
    const more = { ...options, tolerance: 0, maxIterations };
    const long = fit(repeated(rows, 30), { ...more, rowWeights: repeated(rowWeights, 30) });
    const short = fit(rows, { ...more, rowWeights: rowWeights.map((weight) => 30 * weight) });
    for (const part of ["logLikelihood", "means", "covariances"]) assertClose(long[part], short[part], part, 1e-9);
  }
});

test("groups that lie very far apart keep their own variances", () => {
  for (const apart of [1e5, 1e7, 1e9, 1e12]) {
    for (const [columns, covariance] of [
      [1, "full"],
      [1, "tied"],
      [2, "full"],
      [2, "diag"],
    ]) {
      const rows = noise(900, columns, 3).map((row, at) =>
        row.map((value, column) => value + (column ? 0 : apart * (at % 3))),
      );
      const model = fit(rows, { k: 3, covariance });
      const variances = model.covariances.flat(2).filter((entry) => entry > 0.5);
      assert.deepEqual(model.warnings, [], `${apart}`);
      assert.ok(
        variances.length >= columns && variances.every((variance) => Math.abs(variance - 1) < 0.3),
        `${apart}: ${variances}`,
      );
    }
  }
});
