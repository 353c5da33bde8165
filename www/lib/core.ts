/** Starts the WebAssembly module, which is inlined because no other form loads on every host. */

import packed from "#core/binary.js";
import init from "#core/core.js";
import { unpack } from "./unpack.ts";

let started: Promise<unknown> | undefined;

/** Resolves when the module is running on this thread. `bytes` spares it the unpacking. */
export function startCore(bytes?: Uint8Array): Promise<unknown> {
  started ??= init({ module_or_path: bytes ?? unpack(packed) });
  return started;
}
