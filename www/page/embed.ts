/** The page inside an iframe. Its fragment holds the figure's attributes and language: `embed.html#figure=digits&lang=de`. */

import type { MixScopeElement } from "../element/public.ts";
import { autoplay } from "./autoplay.ts";
import { type Place, placeOf, watchPlace } from "./place.ts";

let figure: MixScopeElement;
/** The last step that a deck's plugin has set. If there is one, the deck wants every press of the clicker. */
let deckStep: number | undefined;

// By itself it follows the computer. In a frame it follows the page around, where it can see that.
const around = frameElement ? getComputedStyle(frameElement).colorScheme : "";
document.documentElement.style.colorScheme = parent === window ? "light dark" : around;

function open(): void {
  figure?.remove();
  figure = document.createElement("mix-scope");
  const parameters = new URLSearchParams(location.hash.slice(1));
  document.documentElement.lang = parameters.get("lang") || "en";
  parameters.delete("lang");
  for (const [name, value] of parameters) {
    // Anything else could be an event handler. The element names a word that it does not know.
    if (/^(?!on|style$)[a-z]+$/.test(name)) figure.setAttribute(name, value);
  }
  document.body.append(figure);
  watchPlace(figure, report);
}

function report(place: Place): void {
  if (deckStep !== undefined) parent.postMessage({ mixscopePlace: place, mixscopeStep: deckStep }, "*");
}

// After a click in here the deck around no longer hears the clicker. Presses are passed up in reveal.js's own words,
// and any other host gets the keyboard back.
addEventListener("mixscope-key", (event) => {
  const { step, lastStep } = placeOf(figure);
  const isPast = !figure.snapshot || (event.detail > 0 ? step === lastStep : step === 0);
  if (parent === window || !(deckStep !== undefined || isPast)) return;
  event.preventDefault();
  parent.postMessage(JSON.stringify({ method: event.detail > 0 ? "next" : "prev", args: [] }), "*");
  parent.focus();
});

addEventListener("message", ({ data, source }) => {
  if (source !== parent) return;
  if (data === "slide:stop") figure.pause?.();
  if (data === "slide:start") autoplay(figure);
  if (typeof data?.mixscopeStep === "number") {
    deckStep = data.mixscopeStep;
    figure.step = deckStep;
    report(placeOf(figure));
  }
});

addEventListener("hashchange", open);
open();
