/** The worker's entry. The first message is the packed module; each message gets one reply, in order. */

import { initSync } from "#core/core.js";
import { type ErrorCode, MixscopeError } from "./error.ts";
import { type Request, serve } from "./service.ts";
import { unpack } from "./unpack.ts";

export type Reply = { value: unknown } | { code: ErrorCode; message: string };

function answer(request: Request): Reply {
  try {
    return { value: serve(request) };
  } catch (error) {
    if (error instanceof MixscopeError) return { code: error.code, message: error.message };
    // Anything else may have left the module broken, so let it end the worker.
    throw error;
  }
}

async function start(packed: string): Promise<void> {
  const module = await unpack(packed);
  initSync({ module });
  self.onmessage = ({ data }: MessageEvent<Request>): void => self.postMessage(answer(data));
  self.postMessage({ value: module }, { transfer: [module.buffer] });
}

// The page hears of a reported error, but not of a rejected promise.
self.onmessage = ({ data }: MessageEvent<string>): unknown => start(data).catch(reportError);
