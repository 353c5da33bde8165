/** Measures what a page and its workers hold. */

/** Runs in the page before its scripts, and in each worker: the product keeps these things to itself. */
function spy() {
  const seen = { memories: [], tasks: new Set(), unanswered: 0 };
  const note = (instance) => {
    seen.memories.push(instance.exports.memory);
    return instance;
  };
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    note(result.instance);
    return result;
  };
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => note(new Instance(...args)) });

  globalThis.seen = seen;
  globalThis.Worker = class extends Worker {
    /** Replies come in the order of their requests. */
    #asked = [];

    constructor(url) {
      super(URL.createObjectURL(new Blob([`(${spy})(); importScripts("${url}");`])));
      this.addEventListener("message", ({ data }) => {
        const { method, args } = this.#asked.shift();
        seen.unanswered--;
        if (method?.startsWith("open") && "value" in data) seen.tasks.add(args[0]);
        if (method === "close") seen.tasks.delete(args[0]);
      });
    }

    postMessage(message, transfer) {
      seen.unanswered++;
      this.#asked.push(message);
      super.postMessage(message, transfer);
    }
  };
}

export const watch = (page) => page.addInitScript(spy);

/** Waits until no worker has anything left to do. `ready` does not know of the workbench's own work. */
export const idle = (page) => page.waitForFunction(() => seen.unanswered === 0);

/** Bytes of JavaScript and WebAssembly, and counts of nodes, listeners and open tasks, after collecting garbage. */
export async function weigh(page) {
  await idle(page);
  const tools = await page.context().newCDPSession(page);
  // Nodes and finalizers go a collection after the objects that held them.
  for (const _ of [1, 2, 3]) await tools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await tools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await tools.send("Memory.getDOMCounters");
  await tools.detach();
  const sizes = await Promise.all(
    [page, page.workers().at(-1)].map((scope) =>
      scope.evaluate(() => seen.memories.map(({ buffer }) => buffer.byteLength)),
    ),
  );
  const [pageWasm, workerWasm] = sizes.map((list) => list.reduce((sum, size) => sum + size));
  const tasks = await page.evaluate(() => seen.tasks.size);
  return {
    heap: usedSize,
    buffers: backingStorageSize,
    nodes,
    listeners: jsEventListeners,
    tasks,
    pageWasm,
    workerWasm,
  };
}
