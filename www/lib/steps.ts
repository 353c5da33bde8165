/** A run, one half-step at a time. */

import { type CopiedRows, copyRows, sourceOf } from "../bridge/rows.ts";
import * as core from "../generated/library/core.js";
import { forCore, Mixture, parametersOf } from "./mixture.ts";
import type { FitOptions, Rows, Snapshot } from "./types.ts";

/** In bytes, what all runs may hold in the core's memory. */
const ROOM = 1.2e9;

/**
 * The runs that the core holds, the one that was used last at the end. A generator that was dropped is freed only after
 * the caller's loop has ended, so the oldest runs make way. Should one be wanted again, it is taken again from its start.
 */
const held = new Map<WeakRef<Run>, number>();
let heldBytes = 0;

function release(key: WeakRef<Run>): void {
  heldBytes -= held.get(key) ?? 0;
  held.delete(key);
}

/** It does not hold the rows, since a `WeakRef` keeps its target until the caller's loop has ended. */
class Run {
  readonly #key = new WeakRef(this);
  readonly #options: FitOptions;
  readonly #bytes: number;
  #stepper: core.Stepper | undefined;
  #taken = 0;

  constructor(options: FitOptions, bytes: number) {
    this.#options = options;
    this.#bytes = bytes;
    forgotten.register(this, this.#key);
  }

  next(rows: CopiedRows): core.HalfStep | undefined {
    release(this.#key);
    for (const key of held.keys()) {
      if (heldBytes + this.#bytes <= ROOM) break;
      key.deref()?.free();
      release(key);
    }
    held.set(this.#key, this.#bytes);
    heldBytes += this.#bytes;
    this.#stepper ??= new core.Stepper(sourceOf(rows), this.#options, this.#taken);
    this.#taken++;
    return this.#stepper.next();
  }

  free(): void {
    release(this.#key);
    this.#stepper?.free();
    this.#stepper = undefined;
  }
}

const forgotten = new FinalizationRegistry(release);

/** Every half-step of the run that `fit` would return. Each after the start is computed when it is asked for. */
export function steps(rows: Rows, options: FitOptions): Generator<Snapshot, void> {
  const checked = forCore(options);
  const { hasWords, held } = core.checkSteps(sourceOf(rows), checked);
  const [copy, run] = [copyRows(rows, core, hasWords), new Run(checked, held)];
  try {
    // The start is found out here, so that bad input is refused by this call and not by the first `next()`.
    return snapshots(run, run.next(copy), copy);
  } catch (error) {
    run.free();
    throw error;
  }
}

function* snapshots(run: Run, start: core.HalfStep | undefined, rows: CopiedRows): Generator<Snapshot, void> {
  try {
    let responsibilities: number[][] | undefined;
    for (let next = start; next; next = run.next(rows)) {
      const { step, phase, summary } = next;
      const mixture = new Mixture(summary);
      if (phase === "E") responsibilities = mixture.predictProba(rows);
      const { iterations: iteration, logLikelihood, objective } = mixture;
      yield { step, phase, iteration, ...parametersOf(mixture), logLikelihood, objective, responsibilities };
    }
  } finally {
    run.free();
  }
}
