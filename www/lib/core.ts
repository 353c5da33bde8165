/** Starts the WebAssembly module, which is inlined because no other form loads on every host. */

import init from "../generated/core.js";
import packed from "../generated/core.packed.js";
import { MixscopeError } from "./error.ts";
import { unpack } from "./unpack.ts";

let started = false;

/** The module's bytes, once it is running here. The worker is started from them too. */
export const binary: Promise<ArrayBuffer> = unpack(packed).then(async (bytes) => {
  await init({ module_or_path: bytes });
  started = true;
  return bytes;
});

export function assertReady(): void {
  if (!started) throw new MixscopeError("not-ready", "mixscope is still starting. Await mixscope.ready first.");
}
