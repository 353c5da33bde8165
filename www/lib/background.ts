/** The ways to fit that never block: they run in a worker where there is one, and in short slices elsewhere. */

import { describe } from "../bridge/error.ts";
import { copyRows, sourceOf } from "../bridge/rows.ts";
import { text } from "../bridge/words.ts";
import * as core from "../generated/library/core.js";
import { Fitting } from "./fitting.ts";
import type { Request } from "./member.ts";
import { type Candidate, candidateOf, forCore, Mixture } from "./mixture.ts";
import { library } from "./module.ts";
import { badOption, optionsObject } from "./options.ts";
import { inTurn, ROOM } from "./queue.ts";
import { coreCount } from "./team.ts";
import type { AsyncOptions, CellOf, Families, FitOptions, OfFamily, Rows, SelectAsyncOptions } from "./types.ts";

/** A pass over the rows has no more parts than twice this. */
const MOST_THREADS = 8;

export interface FitAsyncOptions extends FitOptions, AsyncOptions {
  /** Called with the start of the run that is returned, and then with the result of each of its iterations. */
  onIteration?: ((mixture: Mixture) => void) | undefined;
}

/** Like `fit`. */
export async function fitAsync<F extends Families = "gaussian">(
  rows: Rows,
  options: FitAsyncOptions & OfFamily<F>,
): Promise<Mixture<CellOf<F>>> {
  const { onProgress, signal, threads, onIteration, ...rest } = optionsObject(options);
  check({ onProgress, onIteration }, signal, threads);
  const request = { kind: onIteration ? "trace" : "fit", options: forCore(rest) } as const;
  const needs = core.checkFit(sourceOf(rows), request.options);
  let last: Mixture | undefined;
  await work(rows, request, needs, { onProgress, signal, threads }, (summary) => {
    last = new Mixture(summary);
    onIteration?.(last);
  });
  return last as Mixture<CellOf<F>>;
}

/** Like `select`. Its progress counts models in place of starts. */
export async function selectAsync<F extends Families = "gaussian">(
  rows: Rows,
  options: SelectAsyncOptions & OfFamily<F>,
): Promise<Candidate<CellOf<F>>[]> {
  const { onProgress, signal, threads, ...rest } = optionsObject(options);
  check({ onProgress }, signal, threads);
  const request = { kind: "select", options: forCore(rest) } as const;
  const needs = core.checkSelect(sourceOf(rows), request.options);
  const ranking: Candidate<CellOf<F>>[] = [];
  await work(rows, request, needs, { onProgress, signal, threads }, (summary) => ranking.push(candidateOf(summary)));
  return ranking;
}

function check(callbacks: object, signal: AbortSignal | undefined, threads = 1): void {
  const refuse = (name: string, wanted: string, found: unknown): never => {
    throw badOption(name, text.mustBe({ wanted, found: describe(found) }));
  };
  for (const [name, value] of Object.entries(callbacks)) {
    if (value !== undefined && typeof value !== "function") refuse(name, text.function, value);
  }
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function") refuse("signal", text.signal, signal);
  if (!Number.isInteger(threads) || threads < 1) refuse("threads", text.count, threads);
  signal?.throwIfAborted();
}

async function work(
  rows: Rows,
  request: Request,
  needs: core.Needs,
  { onProgress, signal, threads }: AsyncOptions,
  take: (summary: core.Summary) => void,
): Promise<void> {
  const flat = copyRows(rows, core, needs.hasWords);
  const moved = [flat.values.buffer, ...(flat.mixscopeWords ? [flat.mixscopeWords.ids.buffer] : [])];
  const affordable = needs.helper ? Math.floor(ROOM / (needs.helper + flat.values.byteLength)) : 0;
  const helperCount = Math.min((threads ?? coreCount()) - 1, MOST_THREADS - 1, affordable);
  await inTurn(needs.most, signal, async () => {
    const task = await library.open(Fitting, [flat, request, helperCount], moved);
    try {
      for (;;) {
        const { progress, mixtures, ended } = await task.call((fitting) => fitting.advance());
        signal?.throwIfAborted();
        mixtures.forEach(take);
        onProgress?.(ended ? { ...progress, start: progress.starts } : progress);
        signal?.throwIfAborted();
        if (ended) return;
      }
    } finally {
      task.close();
    }
  });
}
