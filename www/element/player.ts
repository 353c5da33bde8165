/** Plays a run, slowly at first, while each step still has something to teach. */

import type { FigureSnapshot } from "./public.ts";

/** In milliseconds: the first steps, the later ones, the whole tail of a long run, and the rest before a loop. */
const SLOWEST = 750;
const FASTEST = 130;
const LONGEST_TAIL = 7000;
const LOOP_REST = 2500;

interface Playable {
  /** There is none while a new run is being prepared. */
  snapshot(): FigureSnapshot | undefined;
  /** Resolves when the step is drawn. */
  go(step: number, milliseconds: number): Promise<void>;
  isAwake(): boolean;
  loops(): boolean;
  changed(): void;
}

export class Player {
  /** A run that was played to its end is `finished`, and a new one then plays by itself. */
  state: "paused" | "playing" | "finished" = "paused";
  readonly #figure: Playable;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts the interruptions, so that a step that was under way knows that it is out of date. */
  #turn = 0;
  #hasStepped = false;
  /** Whether the end of the run leads back to its start. It outlasts a wait for the figure to load or wake. */
  #mayRewind = false;

  constructor(figure: Playable) {
    this.#figure = figure;
  }

  /** At the end of a run, this plays it again. */
  play(): void {
    this.#set("playing");
    this.#mayRewind = true;
    this.#continue(0);
  }

  /** Plays the run that is about to replace this one. */
  carryOn(): void {
    this.#set("playing");
    this.resume();
  }

  pause(): void {
    if (this.state !== "paused") this.#set("paused");
  }

  /** Goes on after the figure has woken, or has begun a new run. */
  resume(): void {
    // A later run rests on its start, to be seen. The first one shows at once that it is alive.
    if (this.state === "playing") this.#continue(this.#hasStepped ? SLOWEST : 0);
  }

  #set(state: Player["state"]): void {
    this.state = state;
    this.#mayRewind = false;
    this.#turn++;
    clearTimeout(this.#timer);
    this.#figure.changed();
  }

  #continue(delay: number): void {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#step(turn).catch(() => this.pause()), delay);
  }

  async #step(turn: number): Promise<void> {
    const snapshot = this.#figure.snapshot();
    if (!snapshot || !this.#figure.isAwake()) return;
    const { step, lastStep, ended } = snapshot;
    const isAtEnd = ended && step >= lastStep;
    const mustRest = isAtEnd && !this.#mayRewind;
    this.#mayRewind = mustRest;
    if (mustRest) {
      if (this.#figure.loops()) this.#continue(LOOP_REST);
      else this.#set("finished");
      return;
    }
    const pace = Math.max(
      SLOWEST * 0.9 ** (isAtEnd ? 0 : Math.max(0, step - 3)),
      Math.min(FASTEST, LONGEST_TAIL / lastStep),
    );
    const began = performance.now();
    this.#hasStepped = true;
    await this.#figure.go(isAtEnd ? 0 : step + 1, pace > FASTEST ? 0.75 * pace : pace);
    if (turn === this.#turn) this.#continue(began + pace - performance.now());
  }
}
