/** Keeps a figure's work in the worker in step with its settings, one request at a time. */

import type { Gesture, Status } from "../generated/figures/types.js";
import type { Changes, Settings } from "./settings.ts";
import type { Run, Shown } from "./view.ts";

/** A run that takes longer than this is shown as far as it has come, and again after each such time. */
const PATIENCE_MILLISECONDS = 100;

/** Those who wait for a step also wait this long for its run to end, so that the picture is then final. */
const SETTLING_MILLISECONDS = 2000;

export interface Result {
  settings: Settings;
  /** Its run's key. */
  key: string;
  step: number;
  lastStep: number;
  ended: boolean;
  shown: Shown;
  /** Whether this is the first result of its run. */
  isNew: boolean;
  /** The step that the `printed` attribute names, once the run has ended. */
  printed: Printed | undefined;
}

interface Printed {
  /** The settings that it was made with. */
  key: string;
  step: number;
  shown: Shown;
}

export interface Host {
  /** Fetches whatever `read` needs. */
  prepare(): Promise<unknown>;
  /** The settings now, and a key that changes when the run does. Throws if they are wrong. */
  read(): { settings: Settings; key: string };
  /** That key alone, unless they are wrong. */
  key(): string | undefined;
  /** Whether a file is on its way. */
  isLoading(): boolean;
  /** Loads the data and opens a run. It may throw once `isStale` is true. */
  open(settings: Settings, isStale: () => boolean): Promise<Run>;
  /** Resolves when the picture has come to rest. */
  present(result: Result): Promise<void>;
  fail(error: unknown): void;
  isAwake(): boolean;
}

interface Opened {
  key: string;
  task: Run;
  status: Status;
  isNew: boolean;
  began: number;
  printed?: Printed | undefined;
}

interface Waiter {
  resolve(): void;
  reject(error: unknown): void;
}

export class Runner {
  readonly #host: Host;
  #run: Opened | undefined;
  /** The run that was shown last. It answers gestures while the next one is being prepared. */
  #shown: Opened | undefined;
  #waiting: Waiter[] = [];
  #isBusy = false;
  #isAsked = false;
  #isClosed = false;
  /** Stops waiting for a run's data, if the settings have moved on from it. */
  #giveUp: (() => void) | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Resolves when the host's settings, or later ones, are drawn at their step. */
  update(): Promise<void> {
    const drawn = new Promise<void>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    // The host shows any error, so nobody else has to catch it.
    drawn.catch(() => {});
    this.#isAsked = true;
    this.#giveUp?.();
    void this.work();
    return drawn;
  }

  /** Carries on while there is a request, or an unfinished run that someone can see or is waiting for. */
  async work(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const isUnfinished = (): boolean => this.#run?.status.ended === false && this.#host.isAwake();
    while (!this.#isClosed && (this.#isAsked || this.#waiting.length > 0 || isUnfinished())) {
      const waiting = this.#waiting.splice(0);
      try {
        const result = await this.#round();
        const atRest = result && !this.#isClosed ? this.#host.present(result) : undefined;
        const isLong = performance.now() - (this.#run?.began ?? 0) > SETTLING_MILLISECONDS;
        if (result && (result.ended || (isLong && result.step === result.settings.number("step")))) {
          void Promise.resolve(atRest).then(() => settle(waiting));
        } else {
          this.#waiting.push(...waiting);
        }
      } catch (error) {
        this.#forget();
        if (this.#isAsked || this.#isClosed) {
          this.#waiting.push(...waiting);
        } else {
          this.#host.fail(error);
          for (const { reject } of waiting) reject(error);
        }
      }
    }
    this.#isBusy = false;
    if (this.#isClosed) this.close();
  }

  /** What a gesture changes. */
  async act(gesture: Gesture, settings: Settings): Promise<Changes> {
    try {
      const patch = (await this.#shown?.task.act(gesture, settings)) ?? [];
      return Object.fromEntries(patch.map(({ name, numbers }) => [name, numbers.join()]));
    } catch (error) {
      // The run died with its worker, so trying again must open a new one.
      if (this.#run === this.#shown) this.#forget();
      throw error;
    }
  }

  /** Frees the run, for good. */
  close(): void {
    this.#isClosed = true;
    if (this.#isBusy) return;
    this.#forget();
    this.#shown?.task.close();
    this.#shown = undefined;
    settle(this.#waiting.splice(0));
  }

  async #round(): Promise<Result | undefined> {
    const wasAsked = this.#isAsked;
    this.#isAsked = false;
    await this.#host.prepare();
    const { settings, key } = this.#host.read();
    const run = this.#run?.key === key ? this.#run : await this.#open(settings, key);
    const wanted = settings.number("step");

    // A new run gets its time even when more changes are waiting, or a drag would never show anything.
    const deadline = performance.now() + PATIENCE_MILLISECONDS;
    const canAnswer = (): boolean =>
      !run.isNew && (this.#isAsked || (wasAsked && wanted <= (run.status.lastStep ?? -1)));
    while (!run.status.ended && !canAnswer() && !this.#isClosed && performance.now() < deadline) {
      run.status = await run.task.advance();
    }
    const { lastStep, ended } = run.status;
    if (lastStep === undefined) return undefined;
    const step = Math.min(wanted, lastStep);
    const shown = await run.task.show(step, settings);
    run.printed = ended && settings.text("printed") ? await printedOf(run, settings, lastStep) : undefined;
    const { isNew, printed } = run;
    run.isNew = false;
    if (this.#shown !== run) this.#shown?.task.close();
    this.#shown = run;
    return { settings, key, step, lastStep, ended, shown, isNew, printed };
  }

  async #open(settings: Settings, key: string): Promise<Opened> {
    const isStale = (): boolean => this.#isClosed || this.#host.key() !== key;
    const opening = this.#host.open(settings, isStale);
    // A download can stall for good, and must not hold up a run that needs none.
    const task = await new Promise<Run>((resolve, reject) => {
      opening.then(resolve, reject);
      this.#giveUp = (): void => {
        if (!this.#host.isLoading() || !isStale()) return;
        reject(new Error("This run is no longer wanted."));
        opening.then((late) => late.close()).catch(() => {});
      };
    }).finally(() => {
      this.#giveUp = undefined;
    });
    this.#forget();
    this.#run = {
      key,
      task,
      status: { lastStep: undefined, ended: false },
      isNew: true,
      began: performance.now(),
    };
    return this.#run;
  }

  #forget(): void {
    if (this.#run !== this.#shown) this.#run?.task.close();
    this.#run = undefined;
  }
}

async function printedOf({ task, printed }: Opened, settings: Settings, lastStep: number): Promise<Printed> {
  const key = JSON.stringify({ ...settings.values, step: undefined });
  const step = Math.min(settings.number("printed"), lastStep);
  return printed?.key === key ? printed : { key, step, shown: await task.show(step, settings) };
}

function settle(waiting: Waiter[]): void {
  for (const { resolve } of waiting) resolve();
}
