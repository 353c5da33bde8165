/** Loads the second script, which holds what a plain figure does not need. */

import type { Extra } from "../extra/index.ts";
import { runScript } from "./files.ts";

const provided = (): Promise<Extra> | undefined => Reflect.get(globalThis, Symbol.for("mixscope-extra"));

let loading: Promise<unknown> | undefined;

export async function loadExtra(): Promise<Extra> {
  if (!provided()) {
    loading ??= runScript("mixscope-extra.js").finally(() => {
      loading = undefined;
    });
    await loading;
  }
  return provided() as Promise<Extra>;
}
