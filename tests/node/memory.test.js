import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

// The package keeps its WebAssembly memory to itself, so watch it being made.
const instantiate = mock.method(WebAssembly, "Instance");
const { fit, fitAsync, Mixture, readTable, steps } = await import("mixscope");
const { assertClose, blobs, range, refusal } = await import("./support.js");
// Node instantiates modules of its own too.
const { memory } = instantiate.mock.calls.find(({ result }) => result.exports.work_fit).result.exports;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const rows = blobs(600, 4, 3);
const options = { k: 3, starts: 1, maxIterations: 2 };

/** Repeats some work, and returns the bytes then in use. Finalizers run a turn after a collection. */
async function repeat(work, times) {
  for (let done = 1; done <= times; done++) {
    await work();
    // With many runs alive at once, the allocator takes thousands of turns to settle, which looks like a leak.
    if (done % 10 > 0) continue;
    collectGarbage();
    await nextTurn();
  }
  return { core: memory.buffer.byteLength, heap: process.memoryUsage().heapUsed };
}

const WORK = {
  fits: () => fit(rows, options).predictProba(rows),
  "restored models": () => Mixture.fromJSON(JSON.stringify(fit(rows, options))).sample(600),
  "pairs of models that take turns": () => {
    const pair = [fit(rows, options), fit(rows, options)];
    for (const model of [...pair, ...pair]) model.predict([rows[0]]);
  },
  refusals: () => assert.throws(() => fit([...rows, [1, 2, 3, NaN]], options), refusal("not-finite")),
  "finished steps": () => [...steps(rows, options)],
  "cancelled fits": () => {
    const controller = new AbortController();
    const pending = fitAsync(rows, { ...options, signal: controller.signal });
    controller.abort();
    return assert.rejects(pending, { name: "AbortError" });
  },
  "abandoned steps": () => [steps(rows, options), steps(rows, options).next()],
};

for (const [name, work] of Object.entries(WORK)) {
  test(`1,000 ${name} leave memory flat`, async () => {
    const before = await repeat(work, 200);
    const after = await repeat(work, 1000);
    // Keeping the rows each time would take 19 MB.
    assert.ok(after.core - before.core <= 2 ** 17, `the core grew by ${after.core - before.core} bytes`);
    assert.ok(after.heap - before.heap < 2 ** 21, `the heap grew by ${after.heap - before.heap} bytes`);
  });
}

/** Each component takes at least 32 kB in the core. */
function largeModel(centre, k = 3) {
  const covariances = range(64, (i) => range(64, (j) => Number(i === j)));
  return Mixture.fromParameters({ means: range(k, () => range(64, () => centre)), covariance: "tied", covariances });
}

const ORIGIN = [range(64, () => 0)];
const checkScore = (model, centre) =>
  assertClose(model.scoreSamples(ORIGIN)[0], -32 * (Math.log(2 * Math.PI) + centre ** 2));

test("a word that comes again takes no more of the heap than its place in a list", () => {
  const line = (row) => [row / 8, ...range(49, (column) => `answer ${(row + column) % 7}`)].join();
  const text = [range(50, (column) => `q${column}`).join(), ...range(20_000, line)].join("\n");
  collectGarbage();
  const before = process.memoryUsage().heapUsed;
  const { textColumns } = readTable(text);
  collectGarbage();
  const perCell = (process.memoryUsage().heapUsed - before) / (49 * 20_000);
  assert.ok(perCell < 12, `${perCell} bytes for each cell`);
  assert.equal(textColumns[48].values[19_999], `answer ${(19_999 + 48) % 7}`);
});

test("models that are used once, all in one loop, leave the core flat", () => {
  checkScore(largeModel(0), 0);
  const before = memory.buffer.byteLength;
  for (let centre = 0; centre < 2000; centre++) checkScore(largeModel(centre), centre);
  assert.ok(memory.buffer.byteLength - before < 2 ** 21, `the core grew to ${memory.buffer.byteLength} bytes`);
});

test("thousands of large models that take turns, all in one loop, stay within bounds and keep their own scores", () => {
  const before = memory.buffer.byteLength;
  const models = [];
  for (let centre = 0; centre < 2000; centre++) {
    models.push(largeModel(centre, 12));
    for (const used of [centre, Math.max(0, centre - 1), centre >> 1]) checkScore(models[used], used);
  }
  // Keeping them all would take 800 MB.
  assert.ok(memory.buffer.byteLength - before < 2 ** 28, `the core grew to ${memory.buffer.byteLength} bytes`);
});
