/** The classic script: `<mix-scope>`, and the API on a global. Loading it twice does nothing. */

import { engine } from "../lib/engine.ts";
import { loadExtra } from "./extra.ts";
import { MixScope } from "./mix-scope.ts";

const mixscope = {
  /** Asking for this fetches the API, so that a page that only shows figures never pays for it. */
  get ready(): Promise<void> {
    return loadExtra().then(({ api }) => void Object.assign(mixscope, api));
  },
};

if (!customElements.get("mix-scope")) {
  // Where WebAssembly is forbidden, each element shows its fallback content.
  engine().catch(() => {});
  Object.assign(globalThis, { mixscope });
  customElements.define("mix-scope", MixScope);
}
