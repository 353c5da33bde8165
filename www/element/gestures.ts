/** Sends a reader's gestures to the worker in order, and applies its answers. */

import type { Gesture, Use } from "../generated/figures/types.js";
import type { Changes } from "./settings.ts";

interface Host {
  /** The keys of the run that the attributes describe, and of the run that is shown. */
  key(): string | undefined;
  shownKey(): string;
  act(gesture: Gesture): Promise<Changes | undefined>;
  apply(changes: Changes): void;
}

export class Gestures {
  /** Resolves when every gesture so far has been applied. */
  done: Promise<void> = Promise.resolve();
  readonly #host: Host;
  readonly #queue: Gesture[] = [];
  /** The key of the run that the last gesture asked for. */
  #actedKey: string | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Of a handle's moves that are still waiting, only the last matters. Every dab of a brush does. */
  add(gesture: Gesture, kind: Use): void {
    const queue = this.#queue;
    if (kind !== "brush" && queue.length > 1 && queue.at(-1)?.name === gesture.name) queue.pop();
    if (queue.push(gesture) === 1) this.done = this.#work();
  }

  async #work(): Promise<void> {
    const [host, queue] = [this.#host, this.#queue];
    // The run that is shown answers them. Once K or the data has changed, its answers would not fit.
    const fits = (): boolean => [host.shownKey(), this.#actedKey].includes(host.key() ?? "");
    for (let next = queue[0]; next; queue.shift(), next = queue[0]) {
      const changes = fits() ? await host.act(next) : undefined;
      if (!changes || !fits()) continue;
      host.apply(changes);
      this.#actedKey = host.key();
    }
  }
}
