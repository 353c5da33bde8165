/**
 * Links to the state of figures: `#points.k=3&points.step=4`. Each part is a figure's id, a setting and a value.
 * They are in the fragment, which a browser never sends to a server.
 */

import type { MixScope } from "../element/mix-scope.ts";

/** Safari refuses changes of address that come too fast. */
const WRITE_MILLISECONDS = 350;

type Attributes = Map<string, string>;

const attributesOf = (figure: Element): Attributes =>
  new Map([...figure.attributes].map(({ name, value }) => [name, value]));

export class Links {
  /** Each figure's attributes as its author wrote them. A link holds only what differs. */
  readonly #authored = new Map<MixScope, Attributes>();
  /** The figures that are in the address, the one that was used last at the end. */
  readonly #used = new Set<MixScope>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(figures: Iterable<MixScope>) {
    for (const figure of figures) {
      this.#authored.set(figure, attributesOf(figure));
      figure.addEventListener("mixscope-input", () => this.#use(figure));
      figure.addEventListener("mixscope-step", () => this.#used.has(figure) && this.#writeSoon());
    }
  }

  /** Sets the figures that a fragment names, and returns them. If any part is wrong, it throws and sets none. */
  open(fragment: string): MixScope[] {
    const states = new Map<MixScope, Attributes>();
    for (const [key, value] of new URLSearchParams(fragment.slice(1))) {
      const [id, name = "", ...rest] = key.split(".");
      const [figure, authored] = [...this.#authored].find(([figure]) => figure.id === id) ?? [];
      // A link may set only a reader's choices. It must not make the page fetch anything.
      if (!figure || rest.length > 0 || !figure.isSetting(name) || name === "src")
        throw new Error(`"${key}" is not a setting.`);
      const state = states.get(figure) ?? new Map(authored);
      states.set(figure, state);
      if (value) state.set(name, value);
      else state.delete(name);
    }
    for (const [figure, state] of states) figure.check(Object.fromEntries(state));
    for (const [figure, state] of states) this.#apply(figure, state);
    return [...states.keys()];
  }

  /** Puts the reader's changes back in the address, after a link to a section has replaced them. */
  restore(): void {
    if (this.#used.size > 0) this.#writeSoon();
  }

  reset(figure: MixScope): void {
    this.#apply(figure, new Map(this.#authored.get(figure)));
  }

  #apply(figure: MixScope, state: Attributes): void {
    // In a link, autoplay is an order to play once now, and not a state to keep.
    const shouldPlay = state.get("autoplay") === "on";
    state.delete("autoplay");
    figure.pause();
    for (const name of figure.getAttributeNames()) if (!state.has(name)) figure.removeAttribute(name);
    for (const [name, value] of state) figure.setAttribute(name, value);
    if (shouldPlay) figure.ready.then(() => figure.play(), console.error);
    this.#use(figure);
  }

  #use(figure: MixScope): void {
    this.#used.delete(figure);
    this.#used.add(figure);
    this.#writeSoon();
  }

  #writeSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const parts = [...this.#used].flatMap((figure) => this.#partsOf(figure));
      history.replaceState(null, "", `#${new URLSearchParams(parts)}`.replaceAll("%2C", ","));
    }, WRITE_MILLISECONDS);
  }

  #partsOf(figure: MixScope): string[][] {
    const [authored, now] = [this.#authored.get(figure), attributesOf(figure)];
    const names = [...new Set([...(authored?.keys() ?? []), ...now.keys()])];
    const changed = names.filter(
      (name) => figure.isSetting(name) && name !== "autoplay" && authored?.get(name) !== now.get(name),
    );
    return changed.map((name) => [`${figure.id}.${name}`, now.get(name) ?? ""]);
  }
}
