/** The lesson's own behaviour. The figures need none of it. */

import { hashNow, keepAddress } from "./address.ts";
import { setExercises } from "./exercises/index.ts";
import { menu, offerLanguages } from "./switch.ts";

/** Until then, the later sections have a guessed height. Not every browser keeps its place when such a guess is put right. */
const SETTLING_MILLISECONDS = 2000;

const settle = (): void => document.body.classList.add("settled");
if (location.hash) settle();
setTimeout(settle, SETTLING_MILLISECONDS);
for (const type of ["scroll", "click", "beforeprint"]) addEventListener(type, settle, { once: true, capture: true });

// A run that will not play shows what it comes to, and not the noise that it starts from.
if (matchMedia("(prefers-reduced-motion)").matches)
  for (const figure of document.querySelectorAll("mix-scope[autoplay]")) figure.setAttribute("step", "end");

// A handout has everything that is folded away.
let folded: HTMLDetailsElement[] = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll<HTMLDetailsElement>("details:not([open], [data-on-screen])")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});

// Until the figures are defined, the address that the reader came with has not been read.
offerLanguages(() => (customElements.get("mix-scope") ? hashNow() : location.hash));
const placeNow = (): { top: number; height: number } => ({ top: scrollY, height: document.body.offsetHeight });
let last = placeNow();
addEventListener("scroll", () => {
  const now = placeNow();
  // The browser also scrolls by as much as a figure above has grown, to hold the reader's place.
  const isAnchoring = Math.abs(now.top - last.top - (now.height - last.height)) < 2;
  if (!isAnchoring) menu?.classList.toggle("wanted", now.top > 0 && now.top < last.top);
  last = now;
});

void customElements.whenDefined("mix-scope").then(() => {
  keepAddress();
  setExercises();
});
