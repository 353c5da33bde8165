/** Loads the files that lie beside the script. */

import { MixscopeError } from "../bridge/error.ts";
import { IMPORTS, PROVIDED, shared } from "../bridge/provided.ts";
import { trusted } from "../bridge/trusted.ts";
import { unpack } from "../bridge/unpack.ts";
import { dataPath } from "./mnist.ts";
import { messages } from "./text.ts";

const own = document.currentScript as HTMLScriptElement | null;
/** A module has no tag, and a script that may also be classic cannot ask `import.meta`. A stack trace has its address. */
const source = own ? own.src : /\w+:\/\/\S*?\/mixscope\.js/.exec(new Error().stack ?? "")?.[0];
const address = source && !/^(data|blob):/.test(source) ? source : undefined;

/** Where the script is. An inlined one looks beside its page. */
export const scriptUrl: string = address ?? document.baseURI;

declare const mixscopeScript: () => void;

/** The whole of this script, for a page that must stand alone. */
export const scriptText = (): string => `(${mixscopeScript})();`;

const provided = shared(PROVIDED);
const imports = shared<() => Promise<unknown>>(IMPORTS);

/** Whether a control may count on a file. An inlined script has only those that were inlined with it. */
export const isAtHand = (path: string): boolean => address !== undefined || path in provided || path in imports;

/** A classic script is the only kind of request that works from file://, sandboxes and other origins. */
function runScript(path: string): Promise<unknown> {
  const script = document.createElement("script");
  script.src = trusted(new URL(path, scriptUrl).href);
  script.nonce = own?.nonce ?? "";
  return new Promise((resolve, reject) => {
    Object.assign(script, { onload: resolve, onerror: reject });
    document.head.append(script);
  }).finally(() => script.remove());
}

const loading = new Map<string, Promise<unknown>>();

let fetches = 0;

/** Whether any file, or the result of a search, is on its way. */
export const isLoading = (): boolean => loading.size + fetches > 0;

/** Counts something else among those. */
export function counted<T>(fetching: Promise<T>): Promise<T> {
  fetches++;
  return fetching.finally(() => fetches--);
}

/** What a file provides. It is run once for the whole page, and again only if it has failed. */
export async function load<Content>(path: string): Promise<Content> {
  const run = async (): Promise<unknown> => imports[path]?.() ?? runScript(path);
  if (!(path in provided)) {
    if (!loading.has(path)) loading.set(path, run());
    await loading.get(path)?.catch(() => {});
    loading.delete(path);
  }
  if (path in provided) return provided[path] as Content;
  const message = address ? messages.loadFailed({ url: new URL(path, address).href }) : messages.notInlined({ path });
  throw new MixscopeError("load-failed", path in imports ? messages.loadFailed({ url: path }) : message);
}

const unpacked = new Map<string, Promise<Uint8Array>>();

/** A packed data file. */
export async function loadData(name: string): Promise<Uint8Array> {
  const packed = await load<string>(dataPath(name));
  if (!unpacked.has(name)) unpacked.set(name, unpack(packed));
  return unpacked.get(name) as Promise<Uint8Array>;
}
