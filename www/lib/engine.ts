/** The one worker that all fits and figures share. */

import packed from "#core/binary.js";
import workerSource from "#core/worker.js";
import { startCore } from "./core.ts";
import { MixscopeError } from "./error.ts";
import { type Request, type Service, serve } from "./service.ts";
import type { Reply } from "./worker.ts";

type Engine = (request: Request, transfer: Transferable[]) => Promise<unknown>;

let shared: Promise<Engine> | undefined;

/**
 * Resolves when the core is running, both here and in the worker. It rejects if WebAssembly is forbidden.
 * Node has no `Worker`, and a Content-Security-Policy may forbid one.
 */
export function engine(): Promise<Engine> {
  shared ??= startWorker().catch(() => startCore().then(() => onThisThread));
  return shared;
}

async function startWorker(): Promise<Engine> {
  // A classic worker from a blob is the only kind that starts from file://, sandboxes and other origins.
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  try {
    const send = connect(new Worker(url));
    // The worker unpacks the module for both threads, while the page is busy laying itself out.
    await startCore((await send(packed, [])) as Uint8Array);
    return send;
  } finally {
    URL.revokeObjectURL(url);
  }
}

function connect(worker: Worker): (message: unknown, transfer: Transferable[]) => Promise<unknown> {
  const waiting: ((reply: Reply) => void)[] = [];
  let hasAnswered = false;
  let failure: Reply | undefined;
  worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
    hasAnswered = true;
    waiting.shift()?.(data);
  };
  worker.onerror = (event: Event): void => {
    event.preventDefault();
    worker.terminate();
    // The next task gets a new worker, unless this one never started.
    if (hasAnswered) shared = undefined;
    failure = { code: "worker-failed", message: "The background worker stopped. Try again." };
    for (const settle of waiting.splice(0)) settle(failure);
  };
  return async (message, transfer) => {
    if (!failure) worker.postMessage(message, transfer);
    const reply = failure ?? (await new Promise<Reply>((settle) => waiting.push(settle)));
    if ("code" in reply) throw new MixscopeError(reply.code, reply.message);
    return reply.value;
  };
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** Serves requests in order, and lets the event loop turn before each. Timers would be throttled. */
function onThisThread(request: Request): Promise<unknown> {
  const turn = (): Promise<void> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => resolve(port1.close());
      port2.postMessage(0);
    });
  const result = lastTurn.then(turn).then(() => serve(request));
  lastTurn = result.catch(() => {});
  return result;
}

type Arguments<M extends keyof Service> = Parameters<Service[M]> extends [number, ...infer Rest] ? Rest : never;

let taskCount = 0;

/** One piece of work that lives in the engine until it is closed. */
export class Task {
  readonly #id = taskCount++;
  readonly #engine = engine();

  async call<M extends keyof Service>(
    method: M,
    args: Arguments<M>,
    transfer: Transferable[] = [],
  ): Promise<ReturnType<Service[M]>> {
    const send = await this.#engine;
    return (await send({ method, args: [this.#id, ...args] }, transfer)) as ReturnType<Service[M]>;
  }

  close(): void {
    // A worker that has failed holds nothing.
    this.call("close", []).catch(() => {});
  }
}
