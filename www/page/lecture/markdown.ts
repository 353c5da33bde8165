/** Turns a lecture's Markdown into the HTML of its slides. docs/slides.md describes the marks. It needs no DOM. */

import { marked } from "marked";
import temml from "temml";

export interface Slide {
  /** What is there on arrival, and then what each press adds. */
  parts: string[];
  notes: string;
  minutes: number | undefined;
  /** The formulas that could not be typeset. They stand on the slide as they were typed. */
  mistakes: { tex: string; reason: string }[];
}

const FENCE = /^ {0,3}(```|~~~)/;
const SLIDE_BREAK = /^---\s*$/;
const PAUSE = /^\. \. \.\s*$/;
const NOTES = /^Notes?:/;
const MINUTES = /^\s*(\d+(?:\.\d+)?) ?min\b/;

/** A line must not break between a formula and its punctuation. */
export const STOP = /[,.;:?、。，．：？）]?/;

/** As in Pandoc, a dollar sign with a space inside it, or a digit after the closing one, is only a dollar sign. */
export const SPECIAL = new RegExp(
  [
    /(?<plain>~~~.*?~~~|(?<ticks>`+).*?\k<ticks>|<!--.*?-->|\\[$`])/,
    /<mix-scope\b(?<attributes>(?:"[^"]*"|[^">])*?)\/?>(?:\s*<\/mix-scope>)?/,
    /\$\$(?<display>.+?)\$\$/,
    /\$(?<inline>(?!\s)(?:\\.|[^$\\\n]|\n(?!\n))+?)(?<!\s)\$(?!\d)/,
  ]
    .map(({ source }) => source)
    .join("|")
    // It belongs to the last choice.
    .concat(`(?<stop>${STOP.source})`),
  "gs",
);

/** Cuts the text at each mark that begins a line outside a block of code. */
function split(text: string, mark: RegExp): string[] {
  const pieces: string[][] = [[]];
  let isCode = false;
  for (const line of text.split("\n")) {
    if (FENCE.test(line)) isCode = !isCode;
    if (!isCode && mark.test(line)) pieces.push([line.replace(mark, "")]);
    else pieces.at(-1)?.push(line);
  }
  return pieces.map((lines) => lines.join("\n"));
}

const escaped = (text: string): string => text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** What `\gdef` has defined in the formulas so far. */
let macros = {};

function typeset(tex: string, displayMode: boolean, mistakes: Slide["mistakes"]): string {
  try {
    return temml.renderToString(tex, { displayMode, throwOnError: true, wrap: "none", macros });
  } catch (error) {
    mistakes.push({ tex: tex.trim(), reason: (error as Error).message.replace(/ at (position|end of).*/s, "").trim() });
    return `<code class="mistake">${escaped(tex)}</code>`;
  }
}

/** Formulas and figures are set aside while the rest is read, or `_`, `*` and `|` in them would be taken for marks. */
function toHtml(text: string, mistakes: Slide["mistakes"]): string {
  const aside: string[] = [];
  const setAside = (html: string): string => `\ue000${aside.push(html) - 1}\ue001`;
  const rest = text.replace(SPECIAL, (whole: string, ...found: unknown[]) => {
    const { attributes, display, inline, stop } = found.at(-1) as Record<string, string | undefined>;
    // Of two attributes with one name, HTML keeps the first, which is the author's.
    if (attributes !== undefined) return setAside(`<mix-scope${attributes} layout="slide" theme="light"></mix-scope>`);
    if (display) return setAside(typeset(display, true, mistakes));
    return inline ? setAside(`<span class="whole">${typeset(inline, false, mistakes)}${stop}</span>`) : whole;
  });
  return marked.parse(rest, { async: false }).replace(/\ue000(\d+)\ue001/g, (_, at: string) => aside[Number(at)] ?? "");
}

function readSlide(text: string): Slide {
  const [shown = "", ...said] = split(text, NOTES);
  const [notes, mistakes] = [said.join("\n\n"), [] as Slide["mistakes"]];
  const minutes = MINUTES.exec(notes)?.[1];
  return {
    parts: split(shown, PAUSE).map((part) => toHtml(part, mistakes)),
    notes: toHtml(notes.trim(), mistakes),
    minutes: minutes === undefined ? undefined : Number(minutes),
    mistakes,
  };
}

export function readLecture(markdown: string): Slide[] {
  macros = {};
  const slides = split(markdown.replace(/\r\n?/g, "\n"), SLIDE_BREAK);
  return slides.filter((text) => text.trim()).map(readSlide);
}
