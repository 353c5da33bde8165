/** Bundles TypeScript and CSS. */

import { readFileSync } from "node:fs";
import { type BuildOptions, build, type Plugin, transform } from "esbuild";
import { escaped } from "../bridge/provided.ts";
import { type ModuleName, packedModule } from "./wasm.ts";

/** Importing a style sheet gives its text. */
const styleText: Plugin = {
  name: "style-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await styleSheet(path), loader: "text" }));
  },
};

/** Made small, and with its nesting flattened for older Safari. */
export async function styleSheet(path: string): Promise<string> {
  return (await transform(readFileSync(path, "utf8"), { loader: "css", minify: true, target: "safari16.4" })).code;
}

/** A minified classic script, unless the options say otherwise. */
export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    // A browser that is a few years too old for the figures can still read the script, and say so.
    target: ["es2022", "chrome85", "firefox90", "safari15"],
    // ASCII only, because a script has no say in the encoding that its host page reads it in.
    charset: "ascii",
    legalComments: "none",
    plugins: [styleText],
    ...options,
    define: { PACKED_MODULE: '""', WORKER_SOURCE: '""', ...options.define },
    write: false,
    metafile: true,
  });
  // A script holds one module, so the bindings of another could only fail.
  const bindings = Object.keys(metafile.inputs).filter((path) => path.endsWith("/core.js"));
  if (bindings.length > 1) throw new Error(`${entry} imports both modules.`);
  // Inside a script tag, "<!--" changes how HTML looks for the tag's end. It occurs only in strings.
  const code = outputFiles[0]?.text.replaceAll("<!--", "\\x3C!--") ?? "";
  // esbuild leaves the letters of regular expressions as they are.
  return code.replace(/[\u0080-\uffff]/g, escaped);
}

/** A script with a module inside it, and the `worker.ts` of its folder. The library also has its helpers' program. */
export async function bundleWith(module: ModuleName, folder: string, options: BuildOptions = {}): Promise<string> {
  const helper: Record<string, string> =
    module === "library" ? { HELPER_SOURCE: JSON.stringify(await bundle("www/lib/helper.ts")) } : {};
  const worker = await bundle(`${folder}/worker.ts`, { define: helper });
  const define = { PACKED_MODULE: JSON.stringify(packedModule(module)), WORKER_SOURCE: JSON.stringify(worker) };
  return bundle(`${folder}/index.ts`, { ...options, define: { ...helper, ...define, ...options.define } });
}
