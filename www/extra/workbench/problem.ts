/** Why the latest action failed. */

import type { ErrorCode, MixscopeError } from "../../bridge/error.ts";
import type { Encoding, Source } from "./source.ts";
import type { Name } from "./text.ts";

export interface Problem {
  words: Name;
  code?: ErrorCode;
  /** The file, if another reading of it might succeed. */
  source?: Source;
  encodings?: Encoding[];
}

export function problemOf(error: unknown): Problem & { code: ErrorCode } {
  const { words, message, code } = error as MixscopeError;
  return { words: words ?? message, code };
}
