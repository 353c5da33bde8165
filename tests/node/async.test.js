import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, fitAsync, select, selectAsync, steps } from "mixscope";
import { blobs, everyKind, refusal, runModule } from "./support.js";

const rows = blobs(2000, 2, 3);
/** Hours of work, unless it is stopped. */
const ENDLESS = { k: 8, tolerance: 0, maxIterations: 1_000_000 };

test("fits that run side by side each equal fit", async () => {
  const kinds = everyKind();
  const models = await Promise.all(kinds.map(([, data, options]) => fitAsync(data, options)));
  assert.deepEqual(
    models,
    kinds.map(([, data, options]) => fit(data, options)),
  );
});

test("progress never goes back, and ends with every start finished", async () => {
  const reports = [];
  await fitAsync(rows, { k: 5, starts: 4, onProgress: (progress) => reports.push(progress) });
  const finished = reports.map(({ start }) => start);
  assert.deepEqual(finished, finished.toSorted());
  assert.deepEqual([reports.at(-1).start, reports.at(-1).starts], [4, 4]);
});

test("a signal that is already aborted rejects before any work", async () => {
  const options = { k: 3, signal: AbortSignal.abort(), onProgress: () => assert.fail("it worked") };
  await assert.rejects(fitAsync(rows, options), { name: "AbortError" });
});

test("timers fire during a fit, and one can cancel it", async () => {
  const [controller, reason] = [new AbortController(), new Error("enough")];
  const onProgress = () => {
    assert.ok(!controller.signal.aborted);
    setTimeout(() => controller.abort(reason));
  };
  await assert.rejects(
    fitAsync(rows, { ...ENDLESS, signal: controller.signal, onProgress }),
    (error) => error === reason,
  );
});

test("an exception from onProgress ends that fit and no other", async () => {
  const other = fitAsync(rows, { k: 3 });
  await assert.rejects(fitAsync(rows, { ...ENDLESS, onProgress: () => assert.fail("mine") }), /mine/);
  assert.deepEqual(await other, fit(rows, { k: 3 }));
});

test("changing the rows or options after the call changes nothing", async () => {
  const [nested, values] = [structuredClone(rows), Float64Array.from(rows.flat())];
  const options = { k: 3, init: { means: structuredClone(rows.slice(0, 3)) } };
  const expected = fit(rows, options);
  const pending = [fitAsync(nested, options), fitAsync({ values, columnCount: 2 }, options)];
  for (const list of [nested[0], values, options.init.means[0]]) list.fill(NaN);
  options.k = 0;
  assert.deepEqual(await Promise.all(pending), [expected, expected]);
});

test("options may be a framework's reactive proxies", async () => {
  const means = rows.slice(0, 3);
  const options = new Proxy({ k: 3, init: new Proxy({ means: new Proxy(means, {}) }, {}) }, {});
  assert.deepEqual(await fitAsync(rows, options), fit(rows, { k: 3, init: { means } }));
});

test("onProgress and signal are checked like other options", async () => {
  await assert.rejects(fitAsync(rows, { k: 3, onProgress: 1 }), refusal("bad-option", /"onProgress"/));
  await assert.rejects(fitAsync(rows, { k: 3, signal: new AbortController() }), refusal("bad-option", /"signal"/));
});

test("the process exits by itself after a finished fit and a cancelled one", () => {
  const output = runModule(`
    import { fitAsync } from "mixscope";
    const rows = [1, 2, 3, 4, 7, 8, 9, 11];
    const options = { ...${JSON.stringify(ENDLESS)}, signal: AbortSignal.timeout(20) };
    console.log((await fitAsync(rows, { k: 2 })).k, await fitAsync(rows, options).catch((error) => error.name));
  `);
  assert.equal(output, "2 TimeoutError\n");
});

const TWO_GROUPS = Array.from({ length: 80 }, (_, row) => [Math.sin(row) + 3 * (row % 2), Math.cos(7 * row)]);

test("onIteration gets the mixtures of the run that steps shows", async () => {
  const [options, seen] = [{ k: 2, init: "random", starts: 1 }, []];
  const model = await fitAsync(TWO_GROUPS, { ...options, onIteration: ({ means }) => seen.push(means) });
  const run = [...steps(TWO_GROUPS, options)].filter(({ phase }) => phase !== "E");
  assert.deepEqual(
    seen,
    run.map(({ means }) => means),
  );
  assert.deepEqual(model.toJSON(), fit(TWO_GROUPS, options).toJSON());
});

test("selectAsync gives select's ranking, counts its models and can be aborted", async () => {
  const [options, reports] = [{ k: [1, 2, 3], covariance: ["full", "diag"] }, []];
  const ranking = await selectAsync(TWO_GROUPS, { ...options, onProgress: (progress) => reports.push(progress) });
  assert.equal(JSON.stringify(ranking), JSON.stringify(select(TWO_GROUPS, options)));
  assert.deepEqual([reports.at(-1).start, reports.at(-1).starts], [6, 6]);
  const stop = new AbortController();
  await assert.rejects(selectAsync(TWO_GROUPS, { ...options, signal: stop.signal, onProgress: () => stop.abort() }), {
    name: "AbortError",
  });
});
