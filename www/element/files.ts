/** Loads the files that lie beside the script. */

import { MixscopeError } from "../bridge/error.ts";
import { unpack } from "../bridge/unpack.ts";
import { text } from "./text.ts";

const own = document.currentScript as HTMLScriptElement | null;

/** Where the script is. An inlined one looks beside its page. */
export const scriptUrl: string = own?.src || document.baseURI;

declare const mixscopeScript: () => void;

/** The whole of this script, for a page that must stand alone. */
export const scriptText = (): string => `(${mixscopeScript})();`;

/** Runs a classic script: the only kind of request that works from file://, sandboxes and other origins. */
export function runScript(path: string): Promise<HTMLScriptElement> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(path, scriptUrl).href;
    script.nonce = own?.nonce ?? "";
    const settle = ({ type }: Event): void => {
      script.remove();
      if (type === "load") resolve(script);
      else reject(new MixscopeError("load-failed", text.loadFailed({ url: script.src })));
    };
    script.addEventListener("load", settle);
    script.addEventListener("error", settle);
    document.head.append(script);
  });
}

const loaded = new Map<string, Promise<Uint8Array>>();

/** A packed data file, once for the whole page. A page that must stand alone carries its files inside it. */
export function loadData(name: string): Promise<Uint8Array> {
  const load = async (): Promise<Uint8Array> => {
    try {
      const inside = document.querySelector(`script[data-mixscope-file="${name}"]`)?.textContent;
      return await unpack(inside ?? (await runScript(`data/${name}.js`)).dataset.packed ?? "");
    } catch (error) {
      // Forget a failure, so that trying again does.
      loaded.delete(name);
      throw error instanceof MixscopeError
        ? error
        : new MixscopeError("load-failed", text.loadFailed({ url: `data/${name}.js` }));
    }
  };
  if (!loaded.has(name)) loaded.set(name, load());
  return loaded.get(name) as Promise<Uint8Array>;
}
