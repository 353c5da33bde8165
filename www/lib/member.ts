/** One worker's part in a fit or a choice of models. `src/core/em/team.rs` says how a team shares the work. */

import { type FlatRows, sourceOf } from "../bridge/rows.ts";
import { nextTurn } from "../bridge/task.ts";
import { type FitOptions, type SelectOptions, type Slice, Work } from "../generated/library/core.js";

export type Request = { kind: "fit" | "trace"; options: FitOptions } | { kind: "select"; options: SelectOptions };

export interface Seat {
  rows: FlatRows;
  request: Request;
  /** The member whose answer is used has seat 0. */
  seat: number;
  /** One to each other member. */
  ports: MessagePort[];
}

/** Besides news, the first member says before each slice that the work is still wanted, and at last that it is not. */
export type Word = Uint8Array | boolean;

/** The others rest when it has been silent for this long, or their news would pile up. */
const PATIENCE_MILLISECONDS = 300;

export class Member {
  readonly #work: Work;
  readonly #ports: MessagePort[];
  readonly #isFirst: boolean;
  #isWanted = true;
  #heardAt = performance.now();
  #wake = (): void => {};

  constructor({ rows, request: { kind, options }, seat, ports }: Seat) {
    const [source, size] = [sourceOf(rows), ports.length + 1];
    this.#work = kind === "select" ? Work.select(source, options, seat, size) : Work[kind](source, options, seat, size);
    this.#ports = ports;
    this.#isFirst = seat === 0;
    for (const port of ports) port.onmessage = ({ data }: MessageEvent<Word>): void => this.#hear(data);
  }

  /** Works until there is a mixture or the time is up. */
  async advance(milliseconds: number): Promise<Slice> {
    const deadline = performance.now() + milliseconds;
    if (this.#isFirst) this.#tell(true);
    for (;;) {
      const slice = this.#work.advance(deadline - performance.now());
      const news = this.#work.takeNews();
      if (news) this.#tell(news);
      if (this.#ports.length > 0) await nextTurn();
      if (slice.ended || slice.mixtures.length > 0 || performance.now() >= deadline) return slice;
    }
  }

  async isWanted(): Promise<boolean> {
    if (this.#isWanted && performance.now() > this.#heardAt + PATIENCE_MILLISECONDS) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    return this.#isWanted;
  }

  free(): void {
    for (const port of this.#ports) port.onmessage = null;
    this.#work.free();
  }

  #tell(word: Word): void {
    for (const port of this.#ports) port.postMessage(word);
  }

  #hear(word: Word): void {
    if (typeof word === "boolean") {
      [this.#isWanted, this.#heardAt] = [word, performance.now()];
      this.#wake();
    } else {
      this.#work.hear(word);
    }
  }
}
