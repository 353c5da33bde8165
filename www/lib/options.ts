import { describe, MixscopeError } from "./error.ts";

/** Refuses options that are not in an object. The core checks what is inside. */
export function optionsObject<T extends object>(options: T | undefined): T {
  if (options === undefined) return {} as T;
  if (Object.prototype.toString.call(options) === "[object Object]") return options;
  throw new MixscopeError("bad-option", `The options are ${describe(options)}. Pass a plain object, like { k: 3 }.`);
}
