/** The reveal.js plugin, for `<mix-scope>` and for iframes of embed.html. */

import type { RevealApi } from "reveal.js";
import type { MixScopeElement } from "../element/public.ts";
import { autoplay } from "./autoplay.ts";
import { type Place, watchPlace } from "./place.ts";
import { addPresses, deckStep, fitPresses, followFigure } from "./presses.ts";

/** Printing clones the slides, so figures are found anew each time. */
const steppedIn = (within: ParentNode | undefined): Element[] =>
  [...(within?.querySelectorAll("[data-steps] + .mixscope-steps") ?? [])].map(
    (holder) => holder.previousElementSibling as Element,
  );

function driveSteps(deck: RevealApi, slides: HTMLElement): void {
  /** The step of the deck that each figure last had. It goes on from there until the deck has another. */
  const agreed = new WeakMap<Element, number>();
  /** The step that it was last sent. */
  const sent = new WeakMap<Element, number>();
  /** The fragment that it has been moved beyond, by the presenter. */
  const ahead = new WeakMap<Element, number>();
  let isFollowing = false;
  const show = (figure: Element): void => {
    const step = deckStep(figure);
    agreed.set(figure, step);
    sent.set(figure, step);
    ahead.delete(figure);
    if (figure instanceof HTMLIFrameElement) figure.contentWindow?.postMessage({ mixscopeStep: step }, "*");
    else (figure as MixScopeElement).step = step;
  };
  const notice = (figure: Element, place: Place): void => {
    isFollowing = true;
    fitPresses(figure, place.lastStep, deck);
    if (deck.getCurrentSlide()?.contains(figure)) {
      const hasMoved = place.step !== Math.min(deckStep(figure), place.lastStep);
      if (hasMoved && agreed.has(figure)) followFigure(figure, place, deck);
      agreed.set(figure, deckStep(figure));
      if (place.step > deckStep(figure)) ahead.set(figure, deck.getIndices().f ?? -1);
      else ahead.delete(figure);
    }
    isFollowing = false;
  };

  for (const figure of slides.querySelectorAll<HTMLElement>("mix-scope[data-steps], iframe[data-steps]")) {
    if (!addPresses(figure)) continue;
    if (figure instanceof HTMLIFrameElement) {
      figure.addEventListener("load", () => show(figure));
      addEventListener("message", ({ data, source }) => {
        // A report from before the deck's latest press is out of date.
        const isCurrent = data?.mixscopePlace && data.mixscopeStep === sent.get(figure);
        if (source === figure.contentWindow && isCurrent) notice(figure, data.mixscopePlace);
      });
    } else {
      const element = figure as MixScopeElement;
      watchPlace(element, (place) => notice(element, place));
    }
  }
  const onFragment = (): void => {
    for (const figure of steppedIn(deck.getCurrentSlide())) {
      if (isFollowing || deckStep(figure) === agreed.get(figure)) continue;
      // From between two listed steps, back means the earlier of them.
      const fragment = ahead.get(figure);
      if (
        fragment !== undefined &&
        deck.getCurrentSlide().querySelector(`.fragment:not(.visible)[data-fragment-index="${fragment}"]`)
      ) {
        isFollowing = true;
        deck.navigateFragment(fragment);
        isFollowing = false;
      }
      show(figure);
    }
  };
  for (const type of ["fragmentshown", "fragmenthidden"]) deck.on(type, onFragment);
  for (const type of ["ready", "slidechanged"]) deck.on(type, () => steppedIn(deck.getCurrentSlide()).forEach(show));
  deck.on("pdf-ready", () => steppedIn(slides).forEach(show));
  // A plugin that is registered late has missed the first of those.
  if (deck.isReady()) {
    deck.sync();
    steppedIn(deck.getCurrentSlide()).forEach(show);
  }
}

function init(deck: RevealApi): void {
  const slides = deck.getSlidesElement() as HTMLElement;
  driveSteps(deck, slides);

  const arrive = (): void => {
    for (const figure of slides.querySelectorAll<MixScopeElement>("mix-scope:defined")) {
      if (deck.getCurrentSlide()?.contains(figure)) autoplay(figure);
      else figure.pause?.();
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
    if (event.detail > 0) deck.next();
    else deck.prev();
  });
}

Object.assign(globalThis, { RevealMixscope: { id: "mixscope", init } });
