/** The workers that help with long fits. A fit never waits for them, so one that cannot start or dies is just left out. */

import type { FlatRows } from "../bridge/rows.ts";
import { trusted } from "../bridge/trusted.ts";
import { compiledModule } from "../generated/library/core.js";
import type { Call } from "./helper.ts";
import type { Request } from "./member.ts";

/** The build fills it in with `helper.ts`. */
declare const HELPER_SOURCE: string;

/** WebAssembly's memory never shrinks, so a helper stops after this long with nothing to do. */
const IDLE_MILLISECONDS = 3000;

interface Helper {
  worker: { postMessage(call: Call, moved: never[]): void; terminate(): unknown };
  idling?: ReturnType<typeof setTimeout>;
}

export interface Team {
  /** One to each helper. */
  ports: MessagePort[];
  dismiss(): void;
}

const [all, idle] = [new Set<Helper>(), new Set<Helper>()];
let hasFailed = false;

/** A bundler would stumble over an import of these. */
const builtIn: NodeJS.Process["getBuiltinModule"] = (name: string) =>
  globalThis.process?.getBuiltinModule?.(name) as never;

export const coreCount = (): number =>
  globalThis.navigator?.hardwareConcurrency ?? builtIn("node:os")?.availableParallelism() ?? 1;

/** Sets up to `count` helpers to work. Those that are busy with other fits count against that. */
export function recruit(count: number, rows: FlatRows, request: Request): Team {
  while (all.size < count && !hasFailed) hire();
  const helpers = [...idle].slice(0, count);
  const ports: MessagePort[][] = [[], ...helpers.map(() => [])];
  ports.forEach((own, seat) => {
    for (const others of ports.slice(0, seat)) {
      const { port1, port2 } = new MessageChannel();
      own.push(port1);
      others.push(port2);
    }
  });
  const [leaders = [], ...theirs] = ports;
  helpers.forEach((helper, at) => {
    const own = theirs[at] ?? [];
    idle.delete(helper);
    clearTimeout(helper.idling);
    try {
      helper.worker.postMessage({ module: compiledModule(), rows, request, seat: at + 1, ports: own }, own as never[]);
    } catch {
      fail(helper);
    }
  });
  const dismiss = (): void => {
    for (const port of leaders) {
      port.postMessage(false);
      port.close();
    }
    helpers.forEach(rest);
  };
  return { ports: leaders, dismiss };
}

function hire(): void {
  try {
    const helper: Helper = { worker: startWorker(() => fail(helper)) };
    all.add(helper);
    rest(helper);
  } catch {
    hasFailed = true;
  }
}

function startWorker(onError: () => void): Helper["worker"] {
  const threads = typeof document === "undefined" && builtIn("node:worker_threads");
  if (threads) {
    // The program's own flags, such as --input-type, are not meant for this script.
    const thread = new threads.Worker(HELPER_SOURCE, { eval: true, execArgv: [] }).on("error", onError);
    thread.unref();
    return thread;
  }
  const url = URL.createObjectURL(new Blob([HELPER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(trusted(url));
  worker.onerror = (event): void => {
    event.preventDefault();
    onError();
  };
  return {
    postMessage: (call, moved) => worker.postMessage(call, moved),
    terminate: () => [worker.terminate(), URL.revokeObjectURL(url)],
  };
}

function rest(helper: Helper): void {
  if (!all.has(helper)) return;
  idle.add(helper);
  helper.idling = setTimeout(() => retire(helper), IDLE_MILLISECONDS);
  // Only Node's timers would keep a program from ending.
  helper.idling.unref?.();
}

function retire(helper: Helper): void {
  all.delete(helper);
  idle.delete(helper);
  helper.worker.terminate();
}

function fail(helper: Helper): void {
  hasFailed = true;
  retire(helper);
}
