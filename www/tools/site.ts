/** The static site in dist/. */

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { BOOK } from "../element/mnist.ts";
import { bundle, bundleWith, styleSheet } from "./bundle.ts";
import { typeset } from "./generate.ts";
import { notices } from "./notices.ts";

/**
 * Wraps a script in a named function, through which it can read its own text on any host. The first line asks Chromium
 * to compile all of it while it downloads, and not on the page's thread as each function is first called.
 */
const QUOTABLE = {
  banner: {
    js: "//# allFunctionsCalledOnLoad\n(function mixscopeScript(){/*! mixscope: MIT licence. Notices: LICENSES.txt */",
  },
  footer: { js: "})();" },
};

const SCRIPT_TAG = '<script src="mixscope.js" async></script>';

/** Typesets the TeX between dollar signs, and inlines the style sheets and scripts that the page has to itself. */
async function page(path: string): Promise<string> {
  let html = readFileSync(path, "utf8").replace(/\$([^$]+)\$([,.;:]?)/g, (_, tex: string, stop: string) =>
    // A line must not break between a formula and its punctuation.
    stop ? `<span class="whole">${typeset(tex)}${stop}</span>` : typeset(tex),
  );
  for (const [tag, source = ""] of html.matchAll(/<link rel="stylesheet" href="([^"]+)">/g)) {
    const css = await styleSheet(source);
    html = html.replace(tag, () => `<style>${css}</style>`);
  }
  for (const [tag, source = ""] of html.matchAll(/<script src="(www\/[^"]+)"><\/script>/g)) {
    const code = await bundle(source);
    html = html.replace(tag, () => `<script>${code}</script>`);
  }
  return html;
}

const packed = (name: string): string => readFileSync(`www/data/${name}.gz`, "base64");

/** The page with these data files, scripts and licence notices inside it. The data come first, so they are there when asked for. */
function standalone(html: string, files: string[], scripts: string[], licences: string): string {
  if (!html.includes(SCRIPT_TAG)) throw new Error(`The page has no ${SCRIPT_TAG} to replace.`);
  const data = files.map((name) => `<script type="text/plain" data-mixscope-file="${name}">${packed(name)}</script>`);
  return html
    .replace(/<p id="notices">.*|<link rel="preload".*/g, "")
    .replace(/(?=<\/body>\s*<\/html>\s*$)/, () => `<script type="text/plain" id="notices">\n${licences}</script>\n`)
    .replace(SCRIPT_TAG, () => [...data, ...scripts.map((code) => `<script>${code}</script>`)].join("\n"));
}

export async function buildSite(): Promise<void> {
  const files = readdirSync("www/data").flatMap((file) => /^(.*)\.gz$/.exec(file)?.[1] ?? []);
  const script = await bundleWith("figures", "www/element", QUOTABLE);
  const extra = await bundleWith("library", "www/extra", QUOTABLE);
  const workbook = await bundle("www/extra/workbook.ts");
  const lesson = await page("index.html");
  const licences = notices();
  const site = {
    "LICENSES.txt": licences,
    "mixscope.js": script,
    "mixscope-extra.js": extra,
    "mixscope-workbook.js": workbook,
    "mixscope-reveal.js": await bundle("www/page/reveal-plugin.ts"),
    "index.html": lesson,
    "embed.html": await page("www/page/embed.html"),
    "offline.html": standalone(lesson, files, [workbook, extra, script], licences),
    "slides.html": standalone(await page("www/page/slides.html"), [BOOK.name], [script], licences),
    ...Object.fromEntries(
      files.map((name) => [`data/${name}.js`, `document.currentScript.dataset.packed="${packed(name)}";\n`]),
    ),
  };
  mkdirSync("dist/data", { recursive: true });
  for (const [path, content] of Object.entries(site)) writeFileSync(`dist/${path}`, content);
}
