/** The classic script, once `gate.ts` has let it run: `<mix-scope>`, and the API on a global. */

// In this order, the code that the worker has too lies next to its copy, where gzip finds the repeat.
import "../bridge/packed.ts";
import "./module.ts";
import { loadExtra } from "./extra.ts";
import { MixScope } from "./mix-scope.ts";
import { figures } from "./module.ts";

const mixscope = {
  /** Asking for this fetches the API, so that a page that only shows figures never pays for it. */
  get ready(): Promise<void> {
    return loadExtra().then(async ({ api }) => void Object.assign(mixscope, await api()));
  },
};

// Where WebAssembly is forbidden, each element shows its fallback content.
figures.connect().catch(() => {});
Object.assign(globalThis, { mixscope });
customElements.define("mix-scope", MixScope);
