/** The static site in dist/. */

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { bundle, styleSheet } from "./bundle.ts";
import { typeset } from "./generate.ts";

/** Wraps a script in a named function, through which it can read its own text on any host. */
const QUOTABLE = { banner: { js: "(function mixscopeScript(){" }, footer: { js: "})();" } };

/** Typesets the TeX between dollar signs, and inlines the page's own style sheet and script. */
async function page(path: string): Promise<string> {
  let html = readFileSync(path, "utf8").replace(/\$([^$]+)\$([,.;:]?)/g, (_, tex: string, stop: string) =>
    // A line must not break between a formula and its punctuation.
    stop ? `<span class="whole">${typeset(tex)}${stop}</span>` : typeset(tex),
  );
  for (const [tag, source = ""] of html.matchAll(/<link rel="stylesheet" href="(www\/[^"]+)">/g)) {
    const css = await styleSheet(source);
    html = html.replace(tag, () => `<style>${css}</style>`);
  }
  for (const [tag, source = ""] of html.matchAll(/<script src="(www\/[^"]+)"><\/script>/g)) {
    const code = await bundle(source);
    html = html.replace(tag, () => `<script>${code}</script>`);
  }
  return html;
}

export async function buildSite(): Promise<void> {
  mkdirSync("dist/data", { recursive: true });
  writeFileSync("dist/mixscope.js", await bundle("www/element/index.ts", "figures", QUOTABLE));
  writeFileSync("dist/mixscope-extra.js", await bundle("www/extra/index.ts", "extra"));
  writeFileSync("dist/index.html", await page("index.html"));
  for (const file of readdirSync("www/data").filter((name) => name.endsWith(".gz"))) {
    const packed = readFileSync(`www/data/${file}`, "base64");
    writeFileSync(`dist/data/${file.replace(/gz$/, "js")}`, `document.currentScript.dataset.packed="${packed}";\n`);
  }
}
