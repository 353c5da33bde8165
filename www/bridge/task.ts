/**
 * Work that lives in a worker, or on the main thread where a host forbids workers.
 *
 * Callers ask for one slice at a time. So the message queue shares the worker fairly among them, and a
 * caller that stops asking has cancelled or paused its work.
 */

import { finalizer, type Remote, releaseProxy } from "comlink";

/** Short enough to leave room for a frame, should it run on the main thread. */
export const SLICE_MILLISECONDS = 8;

/** Its memory in the module is freed when its task is closed or forgotten. */
export abstract class Served {
  abstract free(): void;

  get [finalizer](): () => void {
    return () => this.free();
  }
}

/** The worker knows a class by its `id`. */
export type ServedClass<T, A extends unknown[]> = { readonly id: string; new (...args: A): T };

export type Caller = <R>(action: () => R) => Promise<Awaited<R>>;

/** The way to the thread that does the work. */
export interface Line {
  call: Caller;
  /** Keeps that thread running until the function that this returns is called. */
  hold(): () => void;
}

export class Task<T extends Served> {
  readonly #line: Line;
  readonly #object: Remote<T>;
  readonly #release: () => void;
  /** Resolves when every call so far has its answer. */
  #answered: Promise<unknown> = Promise.resolve();

  private constructor(line: Line, object: Remote<T>, release: () => void) {
    this.#line = line;
    this.#object = object;
    this.#release = release;
  }

  /** The task of the object that `make` gives. */
  static async of<T extends Served>(line: Line, make: () => unknown): Promise<Task<T>> {
    const release = line.hold();
    try {
      return new Task(line, (await line.call(make)) as Remote<T>, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  call<R>(use: (object: Remote<T>) => R): Promise<Awaited<R>> {
    const answer = this.#line.call(() => use(this.#object));
    this.#answered = Promise.allSettled([this.#answered, answer]).then(() => {});
    return answer;
  }

  /** For a method that returns another served object, marked by Comlink's `proxy`. */
  async open<U extends Served>(use: (object: Remote<T>) => Promise<Remote<U>>): Promise<Task<U>> {
    return new Task(this.#line, (await this.call(use)) as Remote<U>, this.#line.hold());
  }

  close(): void {
    const object = this.#object;
    // Comlink would drop the answers that are still to come.
    void this.#answered
      .then(() => (object instanceof Served ? object.free() : object[releaseProxy]()))
      .then(this.#release);
  }
}

/** Lets the event loop turn, and with it any messages in. Timers would be throttled. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Begins calls in order, each in a turn of its own. */
const onThisThread: Caller = (action) => {
  lastTurn = lastTurn.then(nextTurn);
  return lastTurn.then(action) as Promise<never>;
};

let lastTurn: Promise<unknown> = Promise.resolve();

export const THIS_THREAD: Line = { call: onThisThread, hold: () => () => {} };
