/** Lays a slide out for reveal.js. */

import type { Slide } from "./markdown.ts";

const make = (tag: string, className: string, innerHTML = ""): HTMLElement =>
  Object.assign(document.createElement(tag), { className, innerHTML });

const holdsOnly = (paragraph: Element, selector: string): boolean =>
  [...paragraph.childNodes].every((node) =>
    node instanceof Element ? node.matches(selector) : !node.nodeValue?.trim(),
  );

export function sectionOf({ parts: [first, ...later], notes, minutes }: Slide): HTMLElement {
  const sheet = make("div", "sheet", first);
  sheet.append(...later.map((part) => make("div", "fragment", part)));
  for (const paragraph of sheet.querySelectorAll("p")) {
    if (holdsOnly(paragraph, "mix-scope")) paragraph.className = "figures";
    else if (holdsOnly(paragraph, ".tml-display")) paragraph.className = "display";
  }
  // A figure that would have played shows where it gets to, on paper and for a reader who wants no motion.
  for (const figure of sheet.querySelectorAll("mix-scope[autoplay]:not([step], [printed], [data-steps])")) {
    figure.setAttribute("printed", "end");
    if (matchMedia("(prefers-reduced-motion)").matches) figure.setAttribute("step", "end");
  }

  const section = document.createElement("section");
  section.append(sheet, make("aside", "notes", notes));
  if (minutes !== undefined) section.dataset.timing = `${60 * minutes}`;
  return section;
}
