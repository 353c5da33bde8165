/** A WebAssembly module, running on this thread and in one worker that all its tasks share. */

import { expose, type ProxyMarked, proxy, type Remote, transfer, transferHandlers, wrap } from "comlink";
import { type ErrorCode, MixscopeError } from "./error.ts";
import { packed } from "./packed.ts";
import { type Caller, type Line, type Served, type ServedClass, Task, THIS_THREAD } from "./task.ts";
import { trusted } from "./trusted.ts";
import { fromBase64, unpack } from "./unpack.ts";
import { workerFailed } from "./words.ts";

/** The build fills it in. In the worker itself it is empty. */
declare const WORKER_SOURCE: string;
const workerSource = WORKER_SOURCE;

interface Service {
  greet(): void;
  start(packed: string): Promise<Uint8Array>;
  open(id: string, args: unknown[]): Promise<Served & ProxyMarked>;
}

type Init = (source: { module_or_path: Uint8Array }) => Promise<unknown>;

/** A program ends only when its workers have, so outside a page a worker stops after this long with no task. */
const IDLE_MILLISECONDS = 200;

interface Link extends Line {
  /** There is none if the work is done on this thread. */
  worker?: Remote<Service>;
}

type Refusal = [ErrorCode, ConstructorParameters<typeof MixscopeError>[1]];

/** A refusal keeps its code. Anything else may have left the module broken, and counts as the worker's failure. */
function carryRefusals(): void {
  const { canHandle } = transferHandlers.get("throw") as { canHandle(value: unknown): value is { value: unknown } };
  transferHandlers.set("throw", {
    canHandle,
    serialize({ value }: { value: unknown }): [Refusal, []] {
      if (value instanceof MixscopeError) return [[value.code, value.words ?? value.message], []];
      console.warn(`${value}`);
      return [["worker-failed", workerFailed], []];
    },
    deserialize(refusal: Refusal): never {
      throw new MixscopeError(...refusal);
    },
  });
}

export class Module {
  readonly #init: Init;
  /** The module as the worker has unpacked it, if there is a worker. */
  #unpacked: Promise<Uint8Array | undefined> | undefined;
  #started: Promise<unknown> | undefined;
  #link: Promise<Link> | undefined;

  constructor(init: Init) {
    this.#init = init;
    carryRefusals();
  }

  /** Resolves when the module is running on this thread. It rejects if WebAssembly is forbidden. */
  start(): Promise<unknown> {
    const start = async (): Promise<unknown> =>
      this.#init({ module_or_path: (await this.#unpacked) ?? (await unpack(packed)) });
    this.#started ??= start();
    return this.#started;
  }

  /** Starts it on this thread without waiting. */
  startNow(start: (gzipped: Uint8Array) => unknown): void {
    this.#started = Promise.resolve(start(fromBase64(packed)));
  }

  /** Resolves when tasks can be opened. Node has no `Worker`, and a Content-Security-Policy may forbid one. */
  connect(): Promise<Link> {
    this.#link ??= this.#startWorker().catch(() => this.start().then(() => THIS_THREAD));
    return this.#link;
  }

  /** Makes an object in the worker. What is `moved` there is not copied, and is gone from here. */
  async open<T extends Served, A extends unknown[]>(
    kind: ServedClass<T, A>,
    args: A,
    moved: Transferable[] = [],
  ): Promise<Task<T>> {
    const link = await this.connect();
    return Task.of(link, () => link.worker?.open(kind.id, transfer(args, moved)) ?? new kind(...args));
  }

  /** The worker's whole program. It unpacks the module for both threads, while the page is busy laying itself out. */
  serve(classes: ServedClass<Served, never>[]): void {
    const service: Service = {
      greet: () => {},
      start: async (packed) => {
        const bytes = unpack(packed);
        this.#unpacked = bytes;
        await this.start();
        return bytes;
      },
      open: async (id, args) => {
        await this.start();
        const kind = classes.find((kind) => kind.id === id) as ServedClass<Served, unknown[]>;
        return proxy(new kind(...args));
      },
    };
    expose(service);
  }

  async #startWorker(): Promise<Link> {
    if (!workerSource) throw new Error("A worker starts no other.");
    // A classic worker from a blob is the only kind that starts from file://, sandboxes and other origins.
    const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    try {
      const thread = new Worker(trusted(url));
      let hasStarted = false;
      const call = watching(thread, () => {
        // The next task gets a new worker, unless this one never started.
        if (hasStarted) this.#link = undefined;
      });
      const worker = wrap<Service>(thread);
      const greeted = call(() => worker.greet());
      this.#unpacked = call(() => worker.start(packed)).catch(() => undefined);
      await greeted;
      hasStarted = true;
      const stop = (): void => {
        this.#link = undefined;
        thread.terminate();
      };
      return { call, worker, hold: holding(typeof document === "undefined" ? stop : () => {}) };
    } finally {
      URL.revokeObjectURL(url);
    }
  }
}

/** Counts a worker's tasks. */
function holding(onIdle: () => void): Line["hold"] {
  let count = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    count++;
    clearTimeout(timer);
    return () => {
      if (--count === 0) timer = setTimeout(onIdle, IDLE_MILLISECONDS);
    };
  };
}

/** Makes calls that reject if the worker has died, or dies before it answers. */
function watching(worker: Worker, onDeath: () => void): Caller {
  const waiting = new Set<(error: unknown) => void>();
  let failure: MixscopeError | undefined;
  const die = (): void => {
    if (failure) return;
    failure = new MixscopeError("worker-failed", workerFailed);
    worker.terminate();
    onDeath();
    for (const reject of waiting) reject(failure);
  };
  worker.onerror = (event): void => {
    event.preventDefault();
    die();
  };
  return (action) =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      const answer = Promise.resolve(action());
      waiting.add(reject);
      answer
        .then(resolve, (error) => (error?.code === "worker-failed" ? die() : reject(error)))
        .finally(() => waiting.delete(reject));
    });
}
