import type { MixScopeElement } from "../element/public.ts";

/** Plays a figure whose slide has come up, if its author asked for that and the reader does not mind motion. */
export function autoplay(figure: MixScopeElement): void {
  const isAsked = !["off", "false"].includes(figure.getAttribute("autoplay") ?? "off");
  if (isAsked && !matchMedia("(prefers-reduced-motion)").matches) figure.play?.();
}
