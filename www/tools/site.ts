/** The static site in dist/. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { languagePath, providing } from "../bridge/provided.ts";
import { BOOK, dataPath, PARTS } from "../element/mnist.ts";
import { STOP } from "../page/lecture/markdown.ts";
import { PRESENT } from "../page/present.ts";
import { bundle, bundleWith, styleSheet } from "./bundle.ts";
import { catalogue, typeset } from "./generate.ts";
import { languageScript, messagesIn } from "./languages/catalogue.ts";
import { folderOf, relinked, topFrom, withSwitch } from "./languages/folder.ts";
import { TEX } from "./languages/html.ts";
import { languages } from "./languages/po.ts";
import { type Prose, proseIn } from "./languages/prose.ts";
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
  return html.replace(
    new RegExp(`${TEX.source}(${STOP.source})`, "g"),
    (_, fence: string, tex: string, stop: string) => {
      const math = typeset(fence === "$$" ? `\\displaystyle ${tex}` : tex);
      return stop ? `<span class="whole">${math}${stop}</span>` : math;
    },
  );
}

const withFonts = (css: string): string =>
  css.replace(
    /url\("?(www\/fonts\/[^")]+)"?\)/g,
    (_, path: string) => `url(data:font/woff2;base64,${readFileSync(path, "base64")})`,
  );

/** Typesets the TeX, and inlines the style sheets, fonts and scripts that the page has to itself. */
async function page(source: string, language = "en"): Promise<string> {
  const words = messagesIn(language);
  const marks = ["decimal", "thousands", "separator"].map((name) => [name, words[`number.${name}`]]);
  const define = { NUMBER_MARKS: JSON.stringify(Object.fromEntries(marks)) };
  let html = withMath(source);
  for (const [tag, path = ""] of html.matchAll(/<link rel="stylesheet" href="([^"]+)">/g)) {
    const css = withFonts(await styleSheet(path));
    html = html.replace(tag, () => `<style>${css}</style>`);
  }
  for (const [tag, path = ""] of html.matchAll(/<script src="(www\/[^"]+)"><\/script>/g)) {
    const code = await bundle(path, { define });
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

/** One language's lesson and lecture, by their paths. Each page has its catalogue inside it, and so never waits for it. */
async function course(
  code: string,
  prose: Prose,
  names: Map<string, string>,
  alone: (deck: string) => string,
): Promise<Record<string, string>> {
  const words = code === "en" ? "" : `<script>${languageScript(code)}</script>\n`;
  const built = async (source: string, file: string): Promise<string> =>
    (await page(withSwitch(relinked(source, code), file, code, names), code)).replace(SCRIPT_TAG, (tag) => words + tag);
  const lesson = await built(prose.lesson, "index.html");
  const lecture = relinked(prose.lecture, code);
  const files = {
    "index.html": lesson.replace(SCRIPT_TAG, SCRIPT_TAG.replace('"', `"${topFrom(code)}`)),
    "slides.html": withLecture(alone(await built(prose.deck, "slides.html")), lecture),
    "lecture.md": lecture,
    [PRESENT]: "// The menu of languages runs this, to learn that slides.html is here.\n",
  };
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [folderOf(code) + path, content]));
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
  const catalogues = Object.fromEntries(languages().map((code) => [languagePath(code), languageScript(code)]));
  const prose = new Map(["en", ...languages()].map((code) => [code, proseIn(code)]));
  const names = new Map([...prose].map(([code, { name }]) => [code, name]));
  const courses: Record<string, string> = {};
  for (const [code, sources] of prose)
    Object.assign(courses, await course(code, sources, names, (deck) => standalone(deck, [script], licences)));
  const withoutSwitch = courses["index.html"]?.replace(/<details id="languages".*/, "") ?? "";
  const site = {
    ...beside,
    ...catalogues,
    ...courses,
    "LICENSES.txt": licences,
    "mixscope.js": script,
    "mixscope-reveal.js": await bundle("www/page/reveal-plugin.ts"),
    "embed.html": await page(readFileSync("www/page/embed.html", "utf8")),
    "offline.html": standalone(withoutSwitch, [...Object.values(beside), script], licences),
  };
  for (const [path, content] of Object.entries(site)) {
    mkdirSync(dirname(`dist/${path}`), { recursive: true });
    writeFileSync(`dist/${path}`, content);
  }
  return Object.keys({ ...beside, ...catalogues });
}
