/** The three ways to take a figure to another page. Whatever a user typed goes through the browser's own escaping. */

import { languagePath, providing } from "../bridge/provided.ts";
import type { Language } from "../bridge/text.ts";
import type { Inside } from "../element/extra.ts";
import { BOOK, dataPath } from "../element/mnist.ts";
import { first } from "./first.ts";
import { Printer } from "./printer.ts";
import { textIn } from "./text.ts";

export type Attributes = Record<string, string>;

export interface Still {
  src: string;
  alt: string;
}

/** Small and lossy, because it travels inside the snippet and few readers will see it. Every browser can write JPEG. */
const STILL = { width: 560, quality: 0.5 };

declare const mixscopeScript: () => void;
/** The build fills in the text of LICENSES.txt. */
declare const NOTICES: string;

/** A document with no window, in which no element comes alive and nothing loads. */
const inert = document.implementation.createHTMLDocument();

function tag(name: string, attributes: Attributes, ...children: (Node | string)[]): HTMLElement {
  const element = inert.createElement(name);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function stillOf(inside: Inside): Promise<string> {
  return new Printer(inside, { width: STILL.width }, 1).use((printer) =>
    printer.paint(inside.shown).canvas.toDataURL("image/jpeg", STILL.quality),
  );
}

/** Rows as the `points` attribute has them. Printing a number and reading it back gives the same number. */
export function pointsText(values: ArrayLike<number>, columnCount: number): string {
  return Array.from(values, (value, at) => (at % columnCount ? `,${value}` : ` ${value}`))
    .join("")
    .trim();
}

function figureTag(attributes: Attributes, still: Still | undefined): string {
  return tag("mix-scope", attributes, ...(still ? [tag("img", { ...still })] : [])).outerHTML;
}

export function scriptSnippet(folder: string, attributes: Attributes, still: Still | undefined): string {
  return `${tag("script", { src: `${folder}mixscope.js` }).outerHTML}\n${figureTag(attributes, still)}`;
}

export function iframeSnippet(
  language: Language,
  folder: string,
  attributes: Attributes,
  [height, onPhone]: number[],
): string {
  // A frame cannot take its height from its figure, so the picture takes its size from the frame.
  const fitted = attributes.figure === "workbench" ? attributes : { ...attributes, layout: "fill" };
  const src = `${folder}embed.html#${`${new URLSearchParams(fitted)}`.replaceAll("%2C", ",")}`;
  const title = textIn(language).title({ figure: attributes.figure ?? "" });
  return tag("iframe", {
    src,
    title,
    width: "100%",
    height: `${height}`,
    allow: "fullscreen; clipboard-write",
    // A style attribute can hold no media query. The second length is 0 or less on any wider screen.
    style: `border:0;min-height:min(${onPhone}px,99*(600px - 100vw))`,
  }).outerHTML;
}

/** A page with the scripts, its language and these packed data files inside it. */
export async function standalonePage(
  language: Language,
  attributes: Attributes,
  still: Still | undefined,
  files: string[],
): Promise<Blob> {
  // The textbook's digits are inside the first script.
  const paths = files.filter((name) => name !== BOOK.name).map(dataPath);
  const data = await Promise.all(paths.map(async (path) => providing(path, await first.load(path))));
  const { code } = language.catalogue;
  if (code !== "en") data.push(providing(languagePath(code), language.catalogue.messages));
  const head = [
    tag("meta", { charset: "utf-8" }),
    tag("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    tag("meta", { name: "color-scheme", content: "light dark" }),
    tag("link", { rel: "icon", href: "data:," }),
    tag("title", {}, textIn(language).title({ figure: attributes.figure ?? "" })),
  ];
  const scripts = [...data, `(${mixscopeScript})();`, first.scriptText()].map((own) => `<script>${own}</script>`);
  const notices = `<script type="text/plain" id="notices">\n${NOTICES}</script>`;
  const lines = [
    `<!doctype html><html lang="${code}">`,
    ...head.map((part) => part.outerHTML),
    '<body style="max-width:1000px;margin:auto">',
  ];
  return new Blob([[...lines, figureTag(attributes, still), ...scripts, notices].join("\n")], { type: "text/html" });
}
