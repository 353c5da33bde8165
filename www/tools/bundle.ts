/** Bundles TypeScript and CSS. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type Plugin, transform } from "esbuild";
import { GENERATED } from "./generate.ts";
import type { Core } from "./wasm.ts";

/** Importing a style sheet gives its text. */
const styleText: Plugin = {
  name: "style-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await styleSheet(path), loader: "text" }));
  },
};

/** Makes `#core/…` mean one of the builds of the core. For `tsc`, package.json makes it the largest. */
const chooseCore = (core: Core): Plugin => ({
  name: "choose-core",
  setup(bundler) {
    bundler.onResolve({ filter: /^#core\// }, ({ path }) => ({
      path: resolve(GENERATED, core, path.slice("#core/".length)),
    }));
  },
});

/** Made small, and with its nesting flattened for older Safari. */
export async function styleSheet(path: string): Promise<string> {
  return (await transform(readFileSync(path, "utf8"), { loader: "css", minify: true, target: "safari16.4" })).code;
}

/** A minified classic script, unless the options say otherwise. */
export async function bundle(entry: string, core?: Core, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    // ASCII only, because a script has no say in the encoding that its host page reads it in.
    charset: "ascii",
    legalComments: "none",
    plugins: core ? [styleText, chooseCore(core)] : [styleText],
    // The worker's service names the classes of every build, and each build lacks some.
    logOverride: { "import-is-undefined": "silent" },
    ...options,
    write: false,
  });
  // Inside a script tag, "<!--" changes how HTML looks for the tag's end. It occurs only in strings.
  return outputFiles[0]?.text.replaceAll("<!--", "\\x3C!--") ?? "";
}
