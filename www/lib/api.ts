/** The ways to fit. */

import * as core from "#core/core.js";
import { Task } from "./engine.ts";
import { describe, MixscopeError } from "./error.ts";
import { Mixture, type Summary } from "./mixture.ts";
import { copyOptions, optionsObject } from "./options.ts";
import { copyRows, sourceOf } from "./rows.ts";
import type {
  FitAsyncOptions,
  FitOptions,
  KMeans,
  KMeansOptions,
  Phase,
  Rows,
  SelectOptions,
  Snapshot,
} from "./types.ts";

/** Fits a mixture by EM, and returns the best maximum that its search finds. */
export function fit(rows: Rows, options: FitOptions): Mixture {
  return new Mixture(core.fit(sourceOf(rows), forCore(options)));
}

/** Like `fit`, but it never blocks: it runs in a worker where there is one, and in short slices elsewhere. */
export async function fitAsync(rows: Rows, options: FitAsyncOptions): Promise<Mixture> {
  const { onProgress, signal, ...rest } = optionsObject(options);
  if (onProgress !== undefined && typeof onProgress !== "function") refuse("onProgress", "a function", onProgress);
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function") refuse("signal", "an AbortSignal", signal);
  signal?.throwIfAborted();
  const checked = forCore(rest);
  core.checkOptions(checked, sourceOf(rows));
  const flat = copyRows(rows);
  const task = new Task();
  try {
    await task.call("startFit", [flat, checked], [flat.values.buffer]);
    for (;;) {
      const { progress, summary } = await task.call("advanceFit", []);
      signal?.throwIfAborted();
      onProgress?.(summary ? { ...progress, start: progress.starts } : progress);
      signal?.throwIfAborted();
      if (summary) return new Mixture(summary);
    }
  } finally {
    task.close();
  }
}

/** Every half-step of the run that `fit` would return. Each after the start is computed when it is asked for. */
export function steps(rows: Rows, options: FitOptions): Generator<Snapshot, void> {
  const checked = forCore(options);
  // The start is found out here, so that bad input is refused by this call and not by the first `next()`.
  const stepper = new core.Stepper(sourceOf(rows), checked);
  try {
    return snapshots(stepper, stepper.next(), copyRows(rows));
  } catch (error) {
    stepper.free();
    throw error;
  }
}

function* snapshots(stepper: core.Stepper, start: unknown, rows: Rows): Generator<Snapshot, void> {
  try {
    let responsibilities: number[][] | undefined;
    for (let next = start; next; next = stepper.next()) {
      const [step, phase, summary] = next as [number, Phase, Summary];
      const mixture = new Mixture(summary);
      if (phase === "E") responsibilities = mixture.predictProba(rows);
      const { iterations: iteration, weights, means, covariances, logLikelihood, objective } = mixture;
      yield { step, phase, iteration, weights, means, covariances, logLikelihood, objective, responsibilities };
    }
  } finally {
    stepper.free();
  }
}

/** Fits every pair of a K and a covariance shape. Best first, by BIC on the likelihood that the rows support. */
export function select(rows: Rows, options: SelectOptions): { model: Mixture; score: number }[] {
  const ranking: [Summary, number][] = core.select(sourceOf(rows), forCore(options));
  return ranking.map(([summary, score]) => ({ model: new Mixture(summary), score }));
}

/** k-means, by Euclidean distance in the data's own units. */
export function kMeans(rows: Rows, options: KMeansOptions): KMeans {
  return core.kMeans(sourceOf(rows), forCore(options));
}

/** The options as the core reads them. A fitted mixture may serve as the start. */
function forCore<T extends Pick<FitOptions, "init">>(options: T): T {
  const checked = optionsObject(options);
  if (!(checked.init instanceof Mixture)) return copyOptions(checked);
  const { weights, means, covariances, ignoredColumns } = checked.init;
  return copyOptions({ ...checked, init: { weights, means, covariances, ignoredColumns } });
}

function refuse(name: string, wanted: string, found: unknown): never {
  throw new MixscopeError("bad-option", `Option "${name}" must be ${wanted}, but is ${describe(found)}.`);
}
