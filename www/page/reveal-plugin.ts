/**
 * The reveal.js plugin. `data-steps` on a `<mix-scope>`, or on an iframe of embed.html, gives it one empty
 * fragment for each press of the clicker. Its step is then always derived from how many of them are
 * visible, so going back, jumping and printing all work.
 */

import type { RevealApi } from "reveal.js";
import type { MixScope } from "../element/mix-scope.ts";
import { autoplay } from "./autoplay.ts";

const STEPPED = "mix-scope[data-steps], iframe[data-steps]";

const stepOf = (word: string): number => (word === "end" ? Infinity : Number(word));
const fragmentsOf = (figure: Element): HTMLElement[] => [
  ...(figure.nextElementSibling?.querySelectorAll<HTMLElement>(".mixscope-step") ?? []),
];

/** `data-steps` is a number of half-steps after the figure's own `step`, or a list of the steps to visit. */
function addFragments(figure: HTMLElement): void {
  const first = stepOf(figure.getAttribute("step") ?? "0");
  const words = (figure.dataset.steps ?? "").split(/[\s,]+/).filter(Boolean);
  const count = words.length === 1 && words[0] !== "end" ? Math.min(Number(words[0]), 2000) : undefined;
  const steps =
    count === undefined ? words.map(stepOf) : Array.from({ length: count }, (_, press) => first + press + 1);
  const holder = document.createElement("span");
  holder.dataset.first = `${first}`;
  for (const step of steps)
    Object.assign(holder.appendChild(document.createElement("span")), {
      className: "fragment mixscope-step",
    }).dataset.step = `${step}`;
  figure.after(holder);
}

function show(figure: Element): void {
  const visible = fragmentsOf(figure).filter((fragment) => fragment.matches(".visible"));
  const step = Number(visible.at(-1)?.dataset.step ?? (figure.nextElementSibling as HTMLElement).dataset.first);
  if (figure instanceof HTMLIFrameElement) figure.contentWindow?.postMessage({ mixscopeStep: step }, "*");
  else (figure as MixScope).step = step;
}

/** A run can be shorter than its author thought. A press that would show nothing new should change the slide. */
async function dropSpareFragments(figure: MixScope, deck: RevealApi): Promise<void> {
  await customElements.whenDefined("mix-scope");
  await figure.ready;
  const { ended, lastStep = 0 } = figure.snapshot ?? {};
  const steps = [
    Number((figure.nextElementSibling as HTMLElement).dataset.first),
    ...fragmentsOf(figure).map(({ dataset }) => Number(dataset.step)),
  ];
  const spare = fragmentsOf(figure).filter(
    (_, at) => ended && Math.min(steps[at] as number, steps[at + 1] as number) >= lastStep,
  );
  for (const fragment of spare) fragment.remove();
  if (spare.length > 0) deck.syncFragments(figure.closest("section") as HTMLElement);
}

function init(deck: RevealApi): void {
  const slides = deck.getSlidesElement() as HTMLElement;
  for (const figure of slides.querySelectorAll<HTMLElement>(STEPPED)) {
    addFragments(figure);
    if (figure instanceof HTMLIFrameElement) figure.addEventListener("load", () => show(figure));
    else dropSpareFragments(figure as MixScope, deck).catch(() => {});
  }

  const showAll = (within: ParentNode | undefined): void => within?.querySelectorAll(STEPPED).forEach(show);
  for (const type of ["fragmentshown", "fragmenthidden"]) deck.on(type, () => showAll(deck.getCurrentSlide()));
  // Printing clones the slides.
  deck.on("pdf-ready", () => showAll(slides));

  const arrive = (): void => {
    const current = deck.getCurrentSlide();
    showAll(current);
    for (const figure of slides.querySelectorAll<MixScope>("mix-scope:defined")) {
      if (current?.contains(figure)) autoplay(figure);
      else figure.pause();
    }
  };
  // Any change of attribute redraws a figure, which cannot itself see that the deck has scaled it.
  const sharpen = (): void => {
    for (const figure of deck.getCurrentSlide()?.querySelectorAll<HTMLElement>("mix-scope") ?? [])
      figure.dataset.scale = `${deck.getScale()}`;
  };
  for (const type of ["ready", "slidechanged"]) deck.on(type, arrive);
  for (const type of ["ready", "slidechanged", "slidetransitionend", "resize", "overviewhidden"])
    deck.on(type, sharpen);

  // With the focus inside a figure, the clicker still belongs to the deck.
  slides.addEventListener("mixscope-key", (event) => {
    event.preventDefault();
    if ((event as CustomEvent<number>).detail > 0) deck.next();
    else deck.prev();
  });
}

Object.assign(globalThis, { RevealMixscope: { id: "mixscope", init } });
