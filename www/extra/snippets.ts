/** The three ways to take a figure to another page. Whatever a user typed goes through the browser's own escaping. */

import { gzipSync } from "fflate";
import type { Inside } from "../element/extra.ts";
import { BOOK } from "../element/mnist.ts";
import { first } from "./first.ts";
import { Printer } from "./printer.ts";
import { text } from "./text.ts";

export type Attributes = Record<string, string>;

export interface Still {
  src: string;
  alt: string;
}

/** Small and lossy, because it travels inside the snippet and few readers will see it. */
const STILL = { width: 560, quality: 0.5 };

declare const mixscopeScript: () => void;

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
    printer.paint(inside.shown.frame).canvas.toDataURL("image/webp", STILL.quality),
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

export function iframeSnippet(folder: string, attributes: Attributes, [width, height]: number[]): string {
  const src = `${folder}embed.html#${`${new URLSearchParams(attributes)}`.replaceAll("%2C", ",")}`;
  const title = text.title({ figure: attributes.figure ?? "" });
  return tag("iframe", {
    src,
    title,
    width: `${width}`,
    height: `${height}`,
    allow: "fullscreen; clipboard-write",
    style: "max-width:100%;border:0",
  }).outerHTML;
}

/** A page with the scripts and these packed data files inside it. */
export async function standalonePage(attributes: Attributes, still: Still | undefined, files: string[]): Promise<Blob> {
  const packed = async (name: string): Promise<string> => {
    const content = await base64(gzipSync(await first.loadData(name)) as Uint8Array<ArrayBuffer>);
    return tag("script", { type: "text/plain", "data-mixscope-file": name }, content).outerHTML;
  };
  // The textbook's file is always looked in first.
  const data = await Promise.all([...new Set(files.length > 0 ? [BOOK.name, ...files] : [])].map(packed));
  const head = [
    tag("meta", { charset: "utf-8" }),
    tag("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    tag("meta", { name: "color-scheme", content: "light dark" }),
    tag("link", { rel: "icon", href: "data:," }),
    tag("title", {}, text.title({ figure: attributes.figure ?? "" })),
  ];
  const scripts = [`(${mixscopeScript})();`, first.scriptText()].map((code) => tag("script", {}, code).outerHTML);
  const lines = [
    '<!doctype html><html lang="en">',
    ...head.map((part) => part.outerHTML),
    '<body style="max-width:1000px;margin:auto">',
  ];
  return new Blob([[...lines, figureTag(attributes, still), ...data, ...scripts].join("\n")], { type: "text/html" });
}

function base64(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve((reader.result as string).replace(/.*,/, ""));
    reader.readAsDataURL(new Blob([bytes]));
  });
}
