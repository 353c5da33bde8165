/** The lesson's own behaviour. The figures need none of it. */

import type { MixScope } from "../element/mix-scope.ts";
import { Links } from "./links.ts";

/** Until then, the later sections have a guessed height. Not every browser keeps its place when such a guess is put right. */
const SETTLING_MILLISECONDS = 2000;

const settle = (): void => document.body.classList.add("settled");
if (location.hash) settle();
setTimeout(settle, SETTLING_MILLISECONDS);
for (const type of ["scroll", "click"]) addEventListener(type, settle, { once: true, capture: true });

void customElements.whenDefined("mix-scope").then(() => {
  const links = new Links(document.querySelectorAll<MixScope>("mix-scope[id]"));
  const notice = document.getElementById("notice") as HTMLElement;

  /** Of a figure that is taller than the window, the top has the picture, and the foot only formulas. */
  const reveal = (figure: MixScope | undefined, block: ScrollLogicalPosition): void =>
    figure?.scrollIntoView({ block: figure.offsetHeight > innerHeight ? "start" : block });

  const follow = async (fragment: string, block: ScrollLogicalPosition): Promise<void> => {
    if (!/[=.]/.test(fragment)) return links.restore();
    let figures: MixScope[] = [];
    const drawn = new AbortController();
    try {
      figures = links.open(fragment);
      notice.hidden = true;
      const last = figures.at(-1);
      reveal(last, block);
      // Once more when its size is known. By the end of a long run, the reader may have moved on.
      last?.addEventListener("mixscope-step", () => reveal(last, block), { once: true, signal: drawn.signal });
      await Promise.all(figures.map((figure) => figure.ready));
    } catch (error) {
      // Settings can each be valid and still not fit together. A failed download has its own message.
      if ((error as { code?: string }).code?.endsWith("-failed")) return;
      for (const figure of figures) links.reset(figure);
      notice.hidden = false;
      notice.scrollIntoView();
    } finally {
      drawn.abort();
    }
  };

  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"][href*="="]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void follow(link.hash, "nearest");
  });
  // By the time of the event, the reader's earlier changes may have been written over the new address.
  addEventListener("hashchange", ({ newURL }) => follow(new URL(newURL).hash, "start"));
  void follow(location.hash, "start");
});
