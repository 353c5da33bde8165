/** The kinds of refusal. */
export type ErrorCode =
  | "bad-rows"
  | "not-finite"
  | "not-binary"
  | "out-of-range"
  | "wrong-columns"
  | "too-few-rows"
  | "bad-option"
  | "too-large"
  | "collapsed"
  | "bad-model"
  | "newer-format"
  | "load-failed"
  | "worker-failed";

/** A refusal. The message says where the cause is and what to do about it. */
export class MixscopeError extends Error {
  override readonly name = "MixscopeError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Names a wrong value briefly, for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === "bigint") return `the BigInt ${value}`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
