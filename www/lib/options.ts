import { describe, MixscopeError } from "../bridge/error.ts";
import { text } from "../bridge/words.ts";
import { plainCopy } from "./plain.ts";

/** Refuses options that are not in an object. The core checks what is inside. */
export function optionsObject<T extends object>(options: T | undefined): T {
  if (options === undefined) return {} as T;
  if (Object.prototype.toString.call(options) === "[object Object]") return options;
  throw new MixscopeError("bad-option", text.options({ found: describe(options), example: "{ k: 3 }" }));
}

/** The options as plain data, which later changes by the caller cannot reach. */
export function copyOptions<T extends object>(options: T | undefined): T {
  return plainCopy(optionsObject(options), badOption);
}

export function badOption(name: string, problem: string): MixscopeError {
  return new MixscopeError("bad-option", text.option({ name, problem }));
}
