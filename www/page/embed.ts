/** The page inside an iframe. Its fragment holds the figure's attributes: `embed.html#figure=digits&k=3`. */

import type { MixScope } from "../element/mix-scope.ts";
import { autoplay } from "./autoplay.ts";

let figure: MixScope;
/** Whether a deck's plugin is setting the step, and so wants every press of the clicker. */
let isDriven = false;

function open(): void {
  figure?.remove();
  figure = document.createElement("mix-scope") as MixScope;
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    // Anything else could be an event handler. The element names a word that it does not know.
    const isSafe = name === "figure" || figure.isSetting(name) || /^(?!on|style$)[a-z]+$/.test(name);
    if (isSafe) figure.setAttribute(name, value);
  }
  document.body.append(figure);
}

/** After a click in here the deck around no longer hears the clicker, so presses are passed up in reveal.js's own words. */
function press(direction: number): boolean {
  const { step = 0, lastStep = 0, ended = true } = figure.snapshot ?? {};
  const isPast = direction > 0 ? ended && step === lastStep : step === 0;
  if (parent === window || !(isDriven || isPast)) return false;
  parent.postMessage(JSON.stringify({ method: direction > 0 ? "next" : "prev", args: [] }), "*");
  return true;
}

addEventListener("mixscope-key", (event) => press((event as CustomEvent<number>).detail) && event.preventDefault());

addEventListener("message", ({ data, source }) => {
  if (source !== parent) return;
  if (data === "slide:stop") figure.pause();
  if (data === "slide:start") autoplay(figure);
  if (typeof data?.mixscopeStep === "number") {
    isDriven = true;
    figure.step = data.mixscopeStep;
  }
});

addEventListener("hashchange", open);
open();
