/** The whole program of a worker that helps with fits. Its own answers and errors are of no use to anyone. */

import { MixscopeError } from "../bridge/error.ts";
import { SLICE_MILLISECONDS } from "../bridge/task.ts";
import { initSync } from "../generated/library/core.js";
import { Member, type Seat } from "./member.ts";

export type Call = Seat & { module: WebAssembly.Module };

async function help(call: Call): Promise<void> {
  initSync({ module: call.module });
  const member = new Member(call);
  try {
    while ((await member.isWanted()) && !(await member.advance(SLICE_MILLISECONDS)).ended);
  } finally {
    member.free();
  }
}

const inbox = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis;

(inbox as EventTarget).addEventListener("message", (event) => {
  const call = (event as MessageEvent<Call>).data;
  help(call)
    // Anything but a refusal may have left the module broken. An error outside a promise ends the worker.
    .catch((error) => error instanceof MixscopeError || queueMicrotask(() => raise(error)))
    .finally(() => call.ports.map((port) => port.close()));
});

function raise(error: unknown): never {
  throw error;
}
