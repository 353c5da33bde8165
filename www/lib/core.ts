/** Starts the WebAssembly module, which is inlined because no other form loads on every host. */

import unpack from "#core/binary.js";
import init from "#core/core.js";
import { MixscopeError } from "./error.ts";

let started = false;

/** The module's bytes, once it is running here. The worker is started from them too. */
export const binary: Promise<Uint8Array> = unpack().then(async (bytes) => {
  await init({ module_or_path: bytes });
  started = true;
  return bytes;
});

export function assertReady(): void {
  if (!started) throw new MixscopeError("not-ready", "mixscope is still starting. Await mixscope.ready first.");
}
