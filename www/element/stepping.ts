/** Moves through a run, for a program, a reader or the player. A move only sets the attribute `step`. */

import type { Attributes } from "./attributes.ts";
import type { Display } from "./display.ts";
import { Player } from "./player.ts";
import type { FigureSnapshot } from "./public.ts";
import type { Transport } from "./transport.ts";

/** How long one half-step takes when the reader asks for it, in milliseconds. */
const EASING = 420;

interface Host {
  /** Resolves when the present attributes are drawn. */
  ready(): Promise<void>;
  isAwake(): boolean;
}

export class Stepping {
  readonly player: Player;
  /** How long the latest move should take. */
  easing = 0;
  readonly #attributes: Attributes;
  readonly #display: Display;
  readonly #host: Host;

  constructor(attributes: Attributes, display: Display, host: Host) {
    this.#attributes = attributes;
    this.#display = display;
    this.#host = host;
    this.player = new Player({
      snapshot: () => this.#current(),
      go: (step, milliseconds) => this.#go(step, milliseconds),
      isAwake: host.isAwake,
      loops: () => attributes.settings?.text("loop") === "on",
      changed: () => display.render(),
    });
  }

  seek(step: number, canEase = true): Promise<void> {
    this.player.pause();
    return this.#go(step, canEase && Math.abs(step - (this.#display.snapshot?.step ?? 0)) === 1 ? EASING : 0);
  }

  /** Counts from the step that was last asked for, so that fast presses all count. */
  async stepBy(change: number): Promise<void> {
    this.player.pause();
    if (!this.#current()) await this.#host.ready();
    await this.#go(this.#asked() + change, EASING);
  }

  #asked(): number {
    const { ended = false, lastStep = 0 } = this.#display.snapshot ?? {};
    const asked = this.#attributes.read().settings.number("step");
    return ended || asked === Infinity ? Math.min(asked, lastStep) : asked;
  }

  #canMove(direction: number): boolean {
    const current = this.#current();
    // A run that is being prepared will have steps, unless it has failed.
    if (!current) return !this.#display.error && this.#display.snapshot?.lastStep !== 0;
    return direction < 0 ? this.#asked() > 0 : !current.ended || this.#asked() < current.lastStep;
  }

  /** The reader's controls. Their event lets the page tell a reader's steps from a program's. */
  transport(): Transport {
    const isPlaying = this.player.state === "playing";
    const byReader = (done: unknown): void => {
      Promise.resolve(done).catch(() => {});
      this.#display.fire("mixscope-input");
    };
    return {
      isPlaying,
      canMove: (direction) => this.#canMove(direction),
      toggle: () => byReader(this.player[isPlaying ? "pause" : "play"]()),
      next: () => byReader(this.stepBy(1)),
      previous: () => byReader(this.stepBy(-1)),
      scrub: (step) => byReader(this.seek(step, false)),
    };
  }

  /** The snapshot, unless it is of a run that the attributes no longer describe. */
  #current(): FigureSnapshot | undefined {
    const { snapshot, result } = this.#display;
    return snapshot && this.#attributes.key() === result?.key ? snapshot : undefined;
  }

  #go(step: number, milliseconds: number): Promise<void> {
    const current = this.#current();
    const last = current?.ended ? current.lastStep : 1e6;
    this.easing = milliseconds;
    this.#attributes.set({ step: step > last ? "end" : `${Math.max(0, step)}` });
    return this.#host.ready();
  }
}
