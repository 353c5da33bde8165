/** What an element knows of the page around it. */

import { ancestorsOf } from "./ancestors.ts";
import { isOnDark, watchBackdrop } from "./backdrop.ts";
import { isPrinting } from "./printing.ts";

const PRINT = matchMedia("print");
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** While a page is this new, the figures on its screen have the processor to themselves. */
const HEAD_START_MILLISECONDS = 1500;

export class Surroundings {
  #isDark: boolean | undefined;
  #isClose = false;
  #isTabbing = false;
  #isOnScreen = false;
  readonly #element: HTMLElement;
  readonly #observers: (IntersectionObserver | MutationObserver)[];
  readonly #timer: ReturnType<typeof setTimeout>;
  readonly #listening = new AbortController();

  constructor(element: HTMLElement, onChange: () => void, onLanguage: () => void) {
    this.#element = element;
    const watch = (rootMargin: string, note: (isInside: boolean) => void): IntersectionObserver => {
      const observer = new IntersectionObserver(
        (entries) => {
          // A hidden element is told of no change of colour.
          this.#isDark = undefined;
          note(entries.at(-1)?.isIntersecting ?? false);
          onChange();
        },
        { rootMargin },
      );
      observer.observe(element);
      return observer;
    };
    this.#observers = [watch("0px", (isInside) => (this.#isOnScreen = isInside))];
    const watchNear = (): unknown => this.#observers.push(watch("400px", (isInside) => (this.#isClose = isInside)));
    this.#timer = setTimeout(watchNear, HEAD_START_MILLISECONDS - performance.now());
    const { signal } = this.#listening;
    const onColours = (): void => {
      const wasDark = this.#isDark;
      this.#isDark = undefined;
      if (wasDark !== undefined && wasDark !== this.isDark) onChange();
    };
    watchBackdrop(element, onColours, signal);
    const languages = new MutationObserver(onLanguage);
    for (const ancestor of ancestorsOf(element).slice(1)) languages.observe(ancestor, { attributeFilter: ["lang"] });
    this.#observers.push(languages);
    for (const type of ["beforeprint", "afterprint"]) addEventListener(type, onChange, { signal });
    // Only now does the page have the width of its paper.
    PRINT.addEventListener("change", onChange, { signal });
    document.addEventListener("visibilitychange", onChange, { signal });
    // Zooming, and a slide deck's scaling, change the pixel ratio but not the element's size.
    addEventListener("resize", onChange, { signal });
    // Tab leaps over a lazy figure that has no controls yet, without ever scrolling near it.
    const onKey = ({ key }: KeyboardEvent): void => {
      if (key !== "Tab" || this.isNear) return;
      this.#isTabbing = true;
      onChange();
    };
    addEventListener("keydown", onKey, { signal, capture: true });
  }

  /** Aborted when the element leaves the page. */
  get removed(): AbortSignal {
    return this.#listening.signal;
  }

  /** Whether the element is within a screen or so of being seen, or the Tab key or the printer is on its way. */
  get isNear(): boolean {
    return this.#isOnScreen || this.#isClose || this.#isTabbing || isPrinting();
  }

  get isVisible(): boolean {
    // A deck's hidden slides can still intersect the screen.
    const isShown = this.#element.checkVisibility?.({ visibilityProperty: true }) ?? true;
    return this.#isOnScreen && isShown && !document.hidden;
  }

  get isDark(): boolean {
    this.#isDark ??= isOnDark(this.#element);
    // Paper is white.
    return this.#isDark && !isPrinting();
  }

  get prefersStill(): boolean {
    return STILL.matches;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#listening.abort();
    for (const observer of this.#observers) observer.disconnect();
  }
}
