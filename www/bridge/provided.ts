/**
 * What the files beside the script have provided, by their paths. Each puts itself here, so it does not matter whether
 * it was fetched, inlined in the page or bundled.
 */

export const PROVIDED = "mixscope-files";

/** Under a bundler, which gives the files other addresses: a function for each path that imports it. */
export const IMPORTS = "mixscope-imports";

export function shared<Value>(name: typeof PROVIDED | typeof IMPORTS): Record<string, Value | undefined> {
  const scope = globalThis as unknown as Record<symbol, Record<string, Value>>;
  scope[Symbol.for(name)] ??= {};
  return scope[Symbol.for(name)] as Record<string, Value>;
}

/** A script that provides some text. */
export const providing = (path: string, content: string): string =>
  `(globalThis[Symbol.for("${PROVIDED}")]??={})["${path}"]="${content}";`;
