import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

// The package keeps its WebAssembly memory to itself, so watch it being made.
const instantiate = mock.method(WebAssembly, "Instance");
const { fit, fitAsync, Mixture, steps } = await import("mixscope");
const { blobs, refusal } = await import("./support.js");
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
