import { describe, MixscopeError } from "./error.ts";
import { plainCopy } from "./plain.ts";

/** Refuses options that are not in an object. The core checks what is inside. */
export function optionsObject<T extends object>(options: T | undefined): T {
  if (options === undefined) return {} as T;
  if (Object.prototype.toString.call(options) === "[object Object]") return options;
  throw new MixscopeError("bad-option", `The options are ${describe(options)}. Pass a plain object, like { k: 3 }.`);
}

/** The options as plain data, which later changes by the caller cannot reach. */
export function copyOptions<T extends object>(options: T | undefined): T {
  const refuse = (name: string, problem: string) => new MixscopeError("bad-option", `Option "${name}" ${problem}.`);
  return plainCopy(optionsObject(options), refuse);
}
