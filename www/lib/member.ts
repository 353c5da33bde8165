/** One worker's part in a fit or a choice of models. `src/core/em/team.rs` says how a team shares the work. */

import { type FlatRows, sourceOf } from "../bridge/rows.ts";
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

/** What a member says in place of news, once the work is no longer wanted. */
export const STOP = null;

export class Member {
  isStopped = false;
  readonly #work: Work;
  readonly #ports: MessagePort[];

  constructor({ rows, request: { kind, options }, seat, ports }: Seat) {
    const [source, size] = [sourceOf(rows), ports.length + 1];
    this.#work = kind === "select" ? Work.select(source, options, seat, size) : Work[kind](source, options, seat, size);
    this.#ports = ports;
    for (const port of ports) {
      port.onmessage = ({ data }: MessageEvent<Uint8Array | typeof STOP>): void => {
        if (data === STOP) this.isStopped = true;
        else this.#work.hear(data);
      };
    }
  }

  /** Works until there is a mixture or the time is up. */
  async advance(milliseconds: number): Promise<Slice> {
    const deadline = performance.now() + milliseconds;
    for (;;) {
      const slice = this.#work.advance(deadline - performance.now());
      const news = this.#work.takeNews();
      if (news) for (const port of this.#ports) port.postMessage(news);
      if (this.#ports.length > 0) await nextTurn();
      if (slice.ended || slice.mixtures.length > 0 || performance.now() >= deadline) return slice;
    }
  }

  free(): void {
    for (const port of this.#ports) port.onmessage = null;
    this.#work.free();
  }
}

const waiting: (() => void)[] = [];
let echo: MessageChannel | undefined;

/** Lets the messages in that have arrived. It is called thousands of times a second, and timers would be throttled. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    // Node reads a port until it is empty, so there a message to oneself would shut the others out.
    if (globalThis.process?.versions?.node) return void setImmediate(resolve);
    echo ??= new MessageChannel();
    echo.port1.onmessage ??= (): void => waiting.shift()?.();
    waiting.push(resolve);
    echo.port2.postMessage(0);
  });
}
