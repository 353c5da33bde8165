/** Presenter mode. The figure moves into a modal dialog, which no ancestor can clip, scale or cover. */

import { ancestorsOf } from "./ancestors.ts";

/** A window has this long to come back from the full screen. */
const RETURN_MILLISECONDS = 1500;

export class Presenter {
  readonly #host: HTMLElement;
  readonly #box: HTMLElement;
  /** Ends the mode, while it is on. */
  #leave: (() => void) | undefined;

  constructor(host: HTMLElement, box: HTMLElement) {
    this.#host = host;
    this.#box = box;
  }

  get isOn(): boolean {
    return this.#leave !== undefined;
  }

  /** Where a host refuses the full screen, the figure covers the window. `redraw` resolves when it is done. */
  enter(redraw: () => Promise<unknown>): void {
    const [host, box] = [this.#host, this.#box];
    if (this.isOn || !box.isConnected) return;
    const root = box.getRootNode() as ShadowRoot;
    const opener = root.activeElement as HTMLElement | null;
    const goBack = rememberPlace(host);
    // The page behind must not move up into the figure's place.
    const heldOpen = host.animate({ minHeight: `${host.offsetHeight}px` }, { fill: "forwards" });
    const dialog = root.appendChild(document.createElement("dialog"));
    this.#leave = (): void => {
      this.#leave = undefined;
      box.onfullscreenchange = dialog.onclose = null;
      if (root.fullscreenElement) document.exitFullscreen().catch(() => {});
      dialog.replaceWith(box);
      goBack(redraw().then(() => heldOpen.cancel()));
      (opener?.isConnected ? opener : box).focus({ preventScroll: true });
    };
    Object.assign(dialog, { className: "presenter", ariaLabel: box.ariaLabel, onclose: () => this.leave() });
    dialog.append(box);
    dialog.showModal();
    box.onfullscreenchange = (): unknown => root.fullscreenElement || this.leave();
    if (document.fullscreenEnabled) box.requestFullscreen().catch(() => {});
    void redraw();
    box.focus({ preventScroll: true });
  }

  leave(): void {
    this.#leave?.();
  }
}

/**
 * A full screen is larger than its window, so the page behind wraps anew and may scroll. What this returns holds the
 * page in its old place until the window has its old size and the figure is `drawn`.
 */
function rememberPlace(element: HTMLElement): (drawn: Promise<unknown>) => void {
  const places = ancestorsOf(element).map((ancestor) => [ancestor, ancestor.scrollTop] as const);
  const sizeNow = (): string => `${innerWidth} ${innerHeight}`;
  const size = sizeNow();
  return (drawn) => {
    const deadline = performance.now() + RETURN_MILLISECONDS;
    let isDrawn = false;
    // Other figures take a frame to notice their width, and one to be drawn at it.
    let framesLeft = 3;
    const hold = (): void => {
      for (const [ancestor, top] of places) ancestor.scrollTo({ top, behavior: "instant" });
      if (isDrawn && sizeNow() === size) framesLeft--;
      if (framesLeft > 0 && performance.now() < deadline) requestAnimationFrame(hold);
    };
    void drawn.then(() => (isDrawn = true));
    hold();
  };
}
