/** Measures what a page and its workers hold. */

/** Runs in the page before its scripts, and in each worker: the product keeps these things to itself. */
function spy() {
  const seen = { memories: [], objects: new Set(), ports: new Set(), unanswered: new Set() };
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

  // wasm-bindgen registers each object that it hands out with its address, until that is freed.
  globalThis.FinalizationRegistry = class extends FinalizationRegistry {
    register(object, held, token) {
      if ("__wbg_ptr" in object) seen.objects.add(object);
      super.register(object, held, token);
    }

    unregister(object) {
      seen.objects.delete(object);
      return super.unregister(object);
    }
  };

  // Comlink gives each task a port, and each request an id that its reply repeats.
  const answered = ({ data }) => seen.unanswered.delete(data.id);
  for (const { prototype } of [Worker, MessagePort]) {
    const { postMessage } = prototype;
    prototype.postMessage = function (message, ...rest) {
      if (message.type === "RELEASE") seen.ports.delete(this);
      if (["APPLY", "CONSTRUCT"].includes(message.type)) {
        seen.unanswered.add(message.id);
        this.addEventListener("message", answered);
      }
      postMessage.call(this, message, ...rest);
    };
  }
  for (const [method, change] of Object.entries({ start: "add", close: "delete" })) {
    const original = MessagePort.prototype[method];
    MessagePort.prototype[method] = function () {
      seen.ports[change](this);
      original.call(this);
    };
  }

  // A browser encodes a picture when it has time, and an export holds its dialog until then.
  if (globalThis.HTMLCanvasElement) {
    const { toBlob } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.toBlob = function (take, ...rest) {
      seen.unanswered.add(take);
      const done = (blob) => {
        seen.unanswered.delete(take);
        take(blob);
      };
      toBlob.call(this, done, ...rest);
    };
  }

  globalThis.seen = seen;
  globalThis.Worker = class extends Worker {
    constructor(url) {
      super(URL.createObjectURL(new Blob([`(${spy})(); importScripts("${url}");`])));
    }
  };
}

export const watch = (page) => page.addInitScript(spy);

/** Waits until no worker or encoder has anything left to do. `ready` does not know of the workbench's own work. */
export const idle = (page) => page.waitForFunction(() => seen.unanswered.size === 0);

/** Bytes of JavaScript and WebAssembly, and counts of nodes, listeners, WebAssembly objects and ports, after collecting garbage. */
export async function weigh(page) {
  await idle(page);
  // Each of the two scripts keeps a worker. Any others are helpers, which stop by themselves.
  while (page.workers().length > 2) await page.waitForTimeout(100);
  const tools = await page.context().newCDPSession(page);
  // Nodes and finalizers go a collection after the objects that held them.
  for (const _ of [1, 2, 3]) {
    await tools.send("HeapProfiler.collectGarbage");
    for (const worker of page.workers()) await worker.evaluate(() => gc({ type: "major", execution: "async" }));
  }
  const { usedSize, backingStorageSize } = await tools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await tools.send("Memory.getDOMCounters");
  await tools.detach();
  const held = await Promise.all(
    [page, ...page.workers()].map((scope) =>
      scope.evaluate(() => [
        seen.memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0),
        seen.objects.size,
        seen.ports.size,
      ]),
    ),
  );
  const [wasm, objects, ports] = [0, 1, 2].map((at) => held.reduce((sum, counts) => sum + counts[at], 0));
  return { heap: usedSize, buffers: backingStorageSize, nodes, listeners: jsEventListeners, wasm, objects, ports };
}
