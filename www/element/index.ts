/** The classic script, once `gate.ts` has let it run: `<mix-scope>`, and the API on a global. */

// This comes first so that the bindings lie next to the worker's copy of them, where gzip finds the repeat.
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
