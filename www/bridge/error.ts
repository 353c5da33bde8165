import type { Message } from "../generated/library/types.js";
import { text } from "./words.ts";

/** The kinds of refusal. */
export type ErrorCode =
  | "bad-rows"
  | "not-finite"
  | "not-binary"
  | "not-count"
  | "empty-column"
  | "too-many-categories"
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
  /** For a refusal from the core, its key and arguments, to put it in a reader's language. */
  readonly words: Message | undefined;

  constructor(code: ErrorCode, words: string | Message) {
    super(typeof words === "string" ? words : words.message);
    this.code = code;
    this.words = typeof words === "string" ? undefined : words;
  }
}

/** Names a wrong value briefly, for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return text.text({ text: JSON.stringify(value.slice(0, 40)) });
  if (typeof value === "bigint") return text.bigint({ value: `${value}` });
  if (typeof value === "function") return text.function;
  if (Array.isArray(value)) return text.array;
  return typeof value === "object" && value !== null ? text.object : String(value);
}
