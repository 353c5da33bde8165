/** Starts the ready-made lecture. */

import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { offerOtherDecks } from "./lecture/languages.ts";
import { readLecture } from "./lecture/markdown.ts";
import { say } from "./lecture/messages.ts";
import { sectionOf } from "./lecture/section.ts";
import { offerFiles, source } from "./lecture/source.ts";
import "./reveal-plugin.ts";

const slides = readLecture(source());
const sections = slides.map(sectionOf);
document.querySelector(".slides")?.append(...sections);
document.title = document.querySelector("h1, h2")?.textContent ?? document.title;
offerFiles(sections[0]);
for (const [index, { mistakes }] of slides.entries())
  for (const mistake of mistakes) say("badTex", { slide: index + 1, ...mistake });

const deck = new Reveal(document.querySelector(".reveal") as HTMLElement, {
  width: 1280,
  height: 720,
  margin: 0.02,
  maxScale: 4,
  center: false,
  hash: true,
  // Up and down step too, as some clickers send them.
  navigationMode: "linear",
  transition: "none",
  controls: false,
  slideNumber: "c/t",
  // Seconds for a slide whose notes give no time. With it, the speaker's window shows the pace.
  defaultTiming: 120,
  pdfSeparateFragments: false,
  // On a narrow screen reveal.js would become a scrolling page, where a clicker skips steps.
  scrollActivationWidth: 0,
  plugins: [Notes, Reflect.get(globalThis, "RevealMixscope")],
});
// reveal.js prints text on portrait pages, unless it finds this class. slides.css then gives each slide a page.
const onPrint = ({ type }: Event): void => {
  if (document.documentElement.matches(".reveal-print")) return;
  for (const name of ["print-pdf", "handout"]) document.documentElement.classList.toggle(name, type === "beforeprint");
};
// The slides must be laid out before their figures hear of it.
for (const type of ["beforeprint", "afterprint"]) addEventListener(type, onPrint, { capture: true });
offerOtherDecks(() => deck.getSlidePath());
Object.assign(globalThis, { Reveal: deck });
void deck.initialize();
