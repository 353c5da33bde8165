import type { MixScopeElement } from "../element/public.ts";

/** Where a figure is in its run, as a deck needs to know it. */
export interface Place {
  /** The step that was last asked for. The picture may lag behind a fast clicker. */
  step: number;
  /** Infinite until the run has ended. */
  lastStep: number;
}

export function placeOf(figure: MixScopeElement): Place {
  const { ended, lastStep = 0, step = 0 } = figure.snapshot ?? {};
  const asked = figure.getAttribute("step") ?? step;
  const last = ended ? lastStep : Infinity;
  return { step: Math.min(asked === "end" ? Infinity : Number(asked), last), lastStep: last };
}

/** Reports each move at once, and again when its run is known to have ended. */
export function watchPlace(figure: MixScopeElement, report: (place: Place) => void): void {
  const now = (): void => report(placeOf(figure));
  const later = (): void => void figure.ready.then(now, () => {});
  for (const type of ["mixscope-step", "mixscope-input"]) figure.addEventListener(type, now);
  figure.addEventListener("mixscope-step", later);
  void customElements.whenDefined("mix-scope").then(later);
}
