/** Starts the WebAssembly module, which is inlined because no other form loads on every host. */

import unpack from "#core/binary.js";
import init from "#core/core.js";

/** The module's bytes, once it is running here. The worker is started from them too. */
export const binary: Promise<Uint8Array> = unpack().then(async (bytes) => {
  await init({ module_or_path: bytes });
  return bytes;
});
