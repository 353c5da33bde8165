/** The static site in dist/. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { providing } from "../bridge/provided.ts";
import { BOOK, dataPath, PARTS } from "../element/mnist.ts";
import { bundle, bundleWith, styleSheet } from "./bundle.ts";
import { catalogue, typeset } from "./generate.ts";
import { DIGITS_NOTICE, FONT_NOTICE, notices } from "./notices.ts";

/**
 * Wraps a script in a named function, through which it can read its own text on any host. The first line asks Chromium
 * to compile all of it while it downloads, and not on the page's thread as each function is first called.
 */
const quotable = (code: string, notice = ""): string =>
  `//# allFunctionsCalledOnLoad\n(function mixscopeScript(){/*! mixscope: MIT licence. Notices: LICENSES.txt. ${notice}*/\n${code}})();\n`;

const SCRIPT_TAG = '<script src="mixscope.js" async></script>';

/** TeX between double dollar signs has full-size fractions and sums, but stays inline, so that several can share a line. */
function withMath(html: string): string {
  return html.replace(/(\$\$?)([^$]+)\1([,.;:]?)/g, (_, fence: string, tex: string, stop: string) => {
    const math = typeset(fence === "$$" ? `\\displaystyle ${tex}` : tex);
    // A line must not break between a formula and its punctuation.
    return stop ? `<span class="whole">${math}${stop}</span>` : math;
  });
}

const withFonts = (css: string): string =>
  css.replace(
    /url\("?(www\/fonts\/[^")]+)"?\)/g,
    (_, path: string) => `url(data:font/woff2;base64,${readFileSync(path, "base64")})`,
  );

/** Typesets the TeX, and inlines the style sheets, fonts and scripts that the page has to itself. */
async function page(path: string): Promise<string> {
  let html = withMath(readFileSync(path, "utf8"));
  for (const [tag, source = ""] of html.matchAll(/<link rel="stylesheet" href="([^"]+)">/g)) {
    const css = withFonts(await styleSheet(source));
    html = html.replace(tag, () => `<style>${css}</style>`);
  }
  for (const [tag, source = ""] of html.matchAll(/<script src="(www\/[^"]+)"><\/script>/g)) {
    const code = await bundle(source);
    html = html.replace(tag, () => `<script>${code}</script>`);
  }
  return html;
}

const dataScript = (name: string): string => providing(dataPath(name), readFileSync(`www/data/${name}.gz`, "base64"));

/** The textbook's digits are inside it, so that it needs no other file to show a figure's default data. */
async function mainScript(): Promise<string> {
  const define = { TOO_OLD: JSON.stringify(catalogue().element.tooOld) };
  const gate = await bundle("www/element/gate.ts", { globalName: "gate", define });
  const element = await bundleWith("figures", "www/element");
  return quotable(`${gate}if(!gate.opens())return;\n${dataScript(BOOK.name)}\n${element}`, DIGITS_NOTICE + FONT_NOTICE);
}

/** The page with these scripts and licence notices inside it. */
function standalone(html: string, scripts: string[], licences: string): string {
  if (!html.includes(SCRIPT_TAG)) throw new Error(`The page has no ${SCRIPT_TAG} to replace.`);
  return html
    .replace(/<p id="notices">.*/, "")
    .replace(/(?=<\/body>\s*<\/html>\s*$)/, () => `<script type="text/plain" id="notices">\n${licences}</script>\n`)
    .replace(SCRIPT_TAG, () => scripts.map((code) => `<script>${code}</script>`).join("\n"));
}

/** The deck, with the lecture inside it as text that a teacher can edit. */
function withLecture(deck: string, lecture: string): string {
  if (/<\/?script/i.test(lecture)) throw new Error("The lecture cannot hold a script tag, as it is kept inside one.");
  return deck.replace('id="lecture">', (tag) => `${tag}\n${lecture}`);
}

/** Returns the paths of the files that the script may ask for. */
export async function buildSite(): Promise<string[]> {
  const licences = notices();
  const script = await mainScript();
  const beside: Record<string, string> = {
    "mixscope-extra.js": quotable(
      await bundleWith("library", "www/extra", { define: { NOTICES: JSON.stringify(licences) } }),
    ),
    "mixscope-workbook.js": quotable(await bundle("www/extra/workbook.ts")),
    ...Object.fromEntries(PARTS.map((name) => [dataPath(name), `/*! ${DIGITS_NOTICE}*/\n${dataScript(name)}\n`])),
  };
  const lesson = await page("index.html");
  const lecture = readFileSync("www/page/lecture.md", "utf8");
  const site = {
    ...beside,
    "LICENSES.txt": licences,
    "mixscope.js": script,
    "mixscope-reveal.js": await bundle("www/page/reveal-plugin.ts"),
    "index.html": lesson,
    "embed.html": await page("www/page/embed.html"),
    "offline.html": standalone(lesson, [...Object.values(beside), script], licences),
    "slides.html": withLecture(standalone(await page("www/page/slides.html"), [script], licences), lecture),
    "lecture.md": lecture,
  };
  mkdirSync("dist/data", { recursive: true });
  for (const [path, content] of Object.entries(site)) writeFileSync(`dist/${path}`, content);
  return Object.keys(beside);
}
