/** The worker's entry. The first message is the WebAssembly module; each message gets one reply, in order. */

import { initSync } from "#core/core.js";
import { type ErrorCode, MixscopeError } from "./error.ts";
import { type Request, serve } from "./service.ts";

export type Reply = { value: unknown } | { code: ErrorCode; message: string };

function answer(request: Request | Uint8Array): Reply {
  try {
    return { value: "method" in request ? serve(request) : void initSync({ module: request }) };
  } catch (error) {
    if (error instanceof MixscopeError) return { code: error.code, message: error.message };
    // Anything else may have left the module broken, so let it end the worker.
    throw error;
  }
}

self.onmessage = ({ data }: MessageEvent<Request | Uint8Array>): void => self.postMessage(answer(data));
