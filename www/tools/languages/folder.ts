/** Places a page in its language's folder, and links it to the same page in the others. */

import { entities } from "./passage.ts";

/** What each language has for itself. All else is at the top of dist/. */
const OWN = ["index.html", "slides.html", "lecture.md"];

export const folderOf = (code: string): string => (code === "en" ? "" : `${code}/`);
export const topFrom = (code: string): string => (code === "en" ? "" : "../");

/** Puts right the relative links in HTML or Markdown. */
export function relinked(source: string, code: string): string {
  return source.replace(/(?<=<a href="|\]\()[\w./-]+(?=[")#])/g, (path) =>
    OWN.includes(path) ? path : topFrom(code) + path,
  );
}

/** `names` has each language's name for itself, by its code. */
export function withSwitch(html: string, file: string, code: string, names: Map<string, string>): string {
  const nameOf = (code: string): string => entities(names.get(code) ?? code);
  const links = [...names.keys()]
    .filter((other) => other !== code)
    .map((other) => {
      const href = topFrom(code) + folderOf(other) + file;
      return `<a href="${href}" hreflang="${other}" lang="${other}">${nameOf(other)}</a>`;
    });
  return html
    .replace('<html lang="en">', `<html lang="${code}">`)
    .replace(/<details id="languages"[^>]*>/, (tag) => `${tag}<summary>${nameOf(code)}</summary>${links.join("")}`)
    .replace(/<(\w+) id="translated">.*?<\/\1>/, (notice) => (code === "en" ? "" : notice));
}
