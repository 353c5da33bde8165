/**
 * Links to the state of figures: `#points.k=3&points.step=4`. Each part is a figure's id, a setting and a value.
 * They are in the fragment, which a browser never sends to a server.
 */

import type { MixScopeElement as MixScope } from "../element/public.ts";

type Attributes = Map<string, string>;

const attributesOf = (figure: Element): Attributes =>
  new Map([...figure.attributes].map(({ name, value }) => [name, value]));

/** Neither is a reader's choice. In a link, `autoplay` is an order to play once now. */
const UNWRITTEN = ["autoplay", "printed"];

export class Links {
  /** Each figure's attributes as its author wrote them. A link holds only what differs. */
  readonly #authored = new Map<MixScope, Attributes>();
  /** The figures that are in the address, the one that was used last at the end. */
  readonly #used = new Set<MixScope>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  add(figure: MixScope): void {
    this.#authored.set(figure, attributesOf(figure));
    figure.addEventListener("mixscope-input", () => this.#use(figure));
    figure.addEventListener("mixscope-step", () => this.#used.has(figure) && this.#onChange());
  }

  get lastUsed(): MixScope | undefined {
    return [...this.#used].at(-1);
  }

  /** All that the reader has changed. */
  get parts(): string[][] {
    return [...this.#used].flatMap((figure) => this.#partsOf(figure));
  }

  /** The figures that some parts name, each with all its attributes. It throws if any part is wrong. */
  read(parts: URLSearchParams): Map<MixScope, Attributes> {
    const states = new Map<MixScope, Attributes>();
    for (const [key, value] of parts) {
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
    return states;
  }

  /** Without a state, the figure goes back to its author's. */
  apply(figure: MixScope, state = new Map(this.#authored.get(figure))): void {
    const shouldPlay = state.get("autoplay") === "on";
    state.delete("autoplay");
    figure.pause();
    for (const name of figure.getAttributeNames()) if (!state.has(name)) figure.removeAttribute(name);
    for (const [name, value] of state) figure.setAttribute(name, value);
    if (shouldPlay) figure.ready.then(() => figure.play(), console.error);
    this.#use(figure);
  }

  #use(figure: MixScope): void {
    // A figure that the reader has set is printed as it is.
    figure.removeAttribute("printed");
    this.#used.delete(figure);
    this.#used.add(figure);
    this.#onChange();
  }

  #partsOf(figure: MixScope): string[][] {
    const [authored, now] = [this.#authored.get(figure), attributesOf(figure)];
    const names = [...new Set([...(authored?.keys() ?? []), ...now.keys()])];
    const changed = names.filter(
      (name) => figure.isSetting(name) && !UNWRITTEN.includes(name) && authored?.get(name) !== now.get(name),
    );
    return changed.map((name) => [`${figure.id}.${name}`, now.get(name) ?? ""]);
  }
}
