/** The address of the author's copy of the scripts, which the builder keeps from one visit to the next. */

import { first } from "./first.ts";

const KEY = "mixscope-folder";

/** A sandbox has no storage, and then the address lasts as long as the page. */
function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

let typed: string | undefined;

export const folder = (): string =>
  typed ?? (stored((storage) => storage.getItem(KEY)) || new URL(".", first.scriptUrl).href);

export function setFolder(address: string): void {
  typed = address;
  stored((storage) => storage.setItem(KEY, address));
}
