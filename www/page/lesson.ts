/** The lesson's own behaviour. The figures need none of it. */

import type { MixScope } from "../element/mix-scope.ts";
import { Links } from "./links.ts";

void customElements.whenDefined("mix-scope").then(() => {
  const links = new Links(document.querySelectorAll<MixScope>("mix-scope[id]"));
  const notice = document.getElementById("notice") as HTMLElement;

  const follow = async (fragment: string, block: ScrollLogicalPosition): Promise<void> => {
    if (!/[=.]/.test(fragment)) return;
    let figure: MixScope | undefined;
    try {
      figure = links.open(fragment);
      figure?.scrollIntoView({ block });
      await figure?.ready;
      notice.hidden = true;
      figure?.scrollIntoView({ block });
    } catch (error) {
      // Settings can each be valid and still not fit together. A failed download has its own message.
      if (figure && (error as { code?: string }).code?.endsWith("-failed")) return;
      if (figure) links.reset(figure);
      notice.hidden = false;
      notice.scrollIntoView();
    }
  };

  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"][href*="="]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void follow(link.hash, "nearest");
  });
  addEventListener("hashchange", () => follow(location.hash, "start"));
  void follow(location.hash, "start");
});
