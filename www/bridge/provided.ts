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

/** A sign as a script writes it in ASCII. */
export const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A script that provides some plain data. It is ASCII without "<", so a page in any encoding can fetch it or hold it. */
export function providing(path: string, content: unknown): string {
  return `(globalThis[Symbol.for("${PROVIDED}")]??={})["${path}"]=${JSON.stringify(content).replace(/[^ -~]|</g, escaped)};`;
}

export const languagePath = (code: string): string => `lang/${code}.js`;
