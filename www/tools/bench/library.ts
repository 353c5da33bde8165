import { pathToFileURL } from "node:url";

export type Library = typeof import("../../lib/public.ts");

/** The built package, exactly as users get it. It cannot be a static import, because it is built first. */
export function loadLibrary(path = "pkg/index.js"): Promise<Library> {
  return import(pathToFileURL(path).href);
}
