/** Keeps the lesson's address and history in step with its figures, and with the reader's place. */

import type { MixScopeElement as MixScope } from "../element/public.ts";
import { Links } from "./links.ts";

/** Safari refuses changes of address that come too fast. */
const WRITE_MILLISECONDS = 350;

/** The part of an address that names a section. */
const PLACE = "at";

/** What is kept with an entry of the history: the figures that a link has changed on the way to it, or from it. */
interface Entry {
  ids: string[];
}

const links = new Links(writeSoon);
const notice = document.getElementById("notice") as HTMLElement;
let timer: ReturnType<typeof setTimeout> | undefined;

function partsOf(hash: string): { parts: URLSearchParams; place: HTMLElement | null } {
  const parts = new URLSearchParams(/[=.]/.test(hash) ? hash.slice(1) : "");
  const place = document.getElementById(parts.get(PLACE) ?? "");
  parts.delete(PLACE);
  return { parts, place };
}

/** The section that the reader is in, unless the figure that she used last is in sight. */
function placeNow(): string | undefined {
  const { top = 0, bottom = 0 } = links.lastUsed?.getBoundingClientRect() ?? {};
  if (top < 0.8 * innerHeight && bottom > 0.2 * innerHeight) return undefined;
  const isBegun = (section: Element): boolean => section.getBoundingClientRect().top < innerHeight / 3;
  return [...document.querySelectorAll("main > :is(header, section, aside)")].filter(isBegun).at(-1)?.id;
}

/** The reader's settings and place. */
export function hashNow(): string {
  const [parts, place] = [links.parts, placeNow()];
  const all = new URLSearchParams(place ? [...parts, [PLACE, place]] : parts);
  return parts.length > 0 ? `${all}`.replaceAll("%2C", ",") : (place ?? "");
}

function write(ids: string[] = []): void {
  clearTimeout(timer);
  timer = undefined;
  const entry: Entry = { ids: [...new Set([...((history.state as Entry | null)?.ids ?? []), ...ids])] };
  history.replaceState(entry, "", `#${hashNow()}`);
}

function writeSoon(): void {
  if (links.lastUsed) timer ??= setTimeout(write, WRITE_MILLISECONDS);
}

/** Of a figure that is taller than the window, the top has the picture, and the foot only formulas. */
function reveal(figure: MixScope, block: ScrollLogicalPosition): void {
  figure.scrollIntoView({ block: figure.offsetHeight > innerHeight ? "start" : block });
}

/** A link in the prose makes an entry in the history, so that Back undoes it. */
async function follow(hash: string, isInProse: boolean): Promise<void> {
  let figures: MixScope[] = [];
  const drawn = new AbortController();
  try {
    const { parts, place } = partsOf(hash);
    const states = links.read(parts);
    figures = [...states.keys()];
    const last = figures.at(-1);
    if (!last) {
      place?.scrollIntoView();
      return writeSoon();
    }
    if (isInProse) {
      const ids = figures.map(({ id }) => id);
      write(ids);
      history.pushState({ ids } satisfies Entry, "");
    }
    for (const [figure, state] of states) links.apply(figure, state);
    notice.hidden = true;
    const go = (): void => (place ? place.scrollIntoView() : reveal(last, isInProse ? "nearest" : "start"));
    go();
    if (isInProse) write();
    // Once more when its size is known. By the end of a long run, the reader may have moved on.
    last.addEventListener("mixscope-step", go, { once: true, signal: drawn.signal });
    await Promise.all(figures.map((figure) => figure.ready));
  } catch (error) {
    // Settings can each be valid and still not fit together. A failed download has its own message.
    if ((error as { code?: string }).code?.endsWith("-failed")) return;
    for (const figure of figures) links.apply(figure);
    notice.hidden = false;
    notice.scrollIntoView();
  } finally {
    drawn.abort();
  }
}

/** Back and Forward undo and redo links, and leave what the reader has done to other figures. The browser scrolls. */
function returnTo({ ids }: Entry): void {
  const states = links.read(partsOf(location.hash).parts);
  for (const id of ids) {
    const figure = document.getElementById(id) as MixScope;
    links.apply(figure, states.get(figure));
  }
}

export function keepAddress(): void {
  for (const figure of document.querySelectorAll<MixScope>("mix-scope[id]")) links.add(figure);
  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.hash.includes("=")) {
      event.preventDefault();
      void follow(link.hash, true);
    } else if (links.lastUsed) write();
  });
  let entry: Entry | null = null;
  addEventListener("popstate", ({ state }) => {
    entry = state;
    if (entry) returnTo(entry);
  });
  // By the time of the event, the reader's earlier changes may have been written over the new address.
  addEventListener("hashchange", ({ newURL }) => (entry ? writeSoon() : follow(new URL(newURL).hash, false)));
  addEventListener("scroll", writeSoon, { passive: true });
  void follow(location.hash, false);
}
