/** The classic script: `<mix-scope>`, and the API on a global. Loading it twice does nothing. */

import { binary } from "../lib/core.ts";
import { loadExtra } from "./extra.ts";
import { MixScope } from "./mix-scope.ts";

// Where WebAssembly is forbidden, each element shows its fallback content.
binary.catch(() => {});

const mixscope = {
  /** Asking for this fetches the API, so that a page that only shows figures never pays for it. */
  get ready(): Promise<void> {
    return loadExtra().then(({ api }) => void Object.assign(mixscope, api));
  },
};

if (!customElements.get("mix-scope")) {
  Object.assign(globalThis, { mixscope });
  customElements.define("mix-scope", MixScope);
}
