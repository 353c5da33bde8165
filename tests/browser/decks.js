/** Opens slide decks, and uses a clicker on them. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { newPage, post, serve, snapshotOf } from "./support.js";

export const DECK = `${pathToFileURL(resolve("dist/slides.html"))}`;
export const SLIDES = readFileSync("dist/lecture.md", "utf8").split(/^---$/m).length;
export const SCREEN = { viewport: { width: 1280, height: 720 } };

export const slideOf = (page) => page.evaluate(() => Reveal.getIndices().h);
export const isReady = (page) => page.waitForFunction(() => globalThis.Reveal?.isReady());

/** Presses keys, and returns the slide and its figure's step after each. */
export async function press(page, keys) {
  const states = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    const figure = page.locator("section.present mix-scope");
    states.push([await slideOf(page), (await figure.count()) ? (await snapshotOf(figure)).step : "none"]);
  }
  return states;
}

/** Someone else's deck, with the plugin. */
export async function openDeck(t, slides) {
  const file = (name, type) => ({
    body: readFileSync(`node_modules/reveal.js/dist/${name}`),
    headers: { "content-type": type },
  });
  const body = `<link rel="stylesheet" href="/reveal.css"><script src="/reveal.js"></script><script src="/mixscope-reveal.js"></script>
    <div class="reveal"><div class="slides">${slides}</div></div>
    <script>Reveal.initialize({ plugins: [RevealMixscope], transition: "none" })</script>`;
  const page = await newPage(t, SCREEN);
  await page.goto(
    await serve({
      "/": post(body),
      "/reveal.js": file("reveal.js", "text/javascript"),
      "/reveal.css": file("reveal.css", "text/css"),
    }),
  );
  await isReady(page);
  return page;
}

/** The index of the lecture's first slide that has this figure. */
export const slideWith = (page, selector) =>
  page.evaluate((selector) => Reveal.getIndices(document.querySelector(selector).closest("section")).h, selector);

/** The lecture, at the first slide that has this figure. */
export async function openLecture(t, selector, options = SCREEN) {
  const page = await newPage(t, options);
  await page.goto(DECK);
  await isReady(page);
  const slide = await slideWith(page, selector);
  await page.evaluate((slide) => Reveal.slide(slide, 0, -1), slide);
  const figure = page.locator("section.present mix-scope");
  await snapshotOf(figure);
  return { page, slide, figure };
}
