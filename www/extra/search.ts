/** The search for a figure with several `starts`. The figure then takes the winning run again, step by step. */

import type { FlatRows } from "../bridge/rows.ts";
import { RECORD_BYTES } from "../element/mnist.ts";
import type { Settings } from "../element/settings.ts";
import type { Found } from "../generated/figures/types.js";
import { library } from "../lib/module.ts";
import { type FitAsyncOptions, fitAsync, type Mixture } from "../lib/public.ts";

const PIXELS = 8 * (RECORD_BYTES - 1);

function bitsOf(records: Uint8Array): FlatRows {
  const values = new Uint8Array((records.length / RECORD_BYTES) * PIXELS);
  for (let at = 0; at < values.length; at++) {
    const byte = records[Math.floor(at / PIXELS) * RECORD_BYTES + 1 + ((at % PIXELS) >> 3)] ?? 0;
    values[at] = (byte >> (at & 7)) & 1;
  }
  return { values, columnCount: PIXELS };
}

export async function search(
  settings: Settings,
  data: FlatRows | Uint8Array,
  isStale: () => boolean,
): Promise<Found[]> {
  await library.start();
  const { k, seed, init, starts, iterations: maxIterations, tolerance, regularization } = settings.values;
  const rows = data instanceof Uint8Array ? bitsOf(data) : data;
  const shapes =
    settings.figure === "covariance" ? (settings.setting("covariance").choices ?? []) : settings.list("covariance");
  const kinds = data instanceof Uint8Array ? [{ family: "bernoulli" }] : shapes.map((covariance) => ({ covariance }));
  const found: Found[] = [];
  for (const kind of kinds) {
    const cancel = new AbortController();
    let start: Mixture | undefined;
    const { iterations } = await fitAsync(rows, {
      ...({ k, seed, init, starts, maxIterations, tolerance, regularization, ...kind } as FitAsyncOptions & {
        family?: never;
      }),
      signal: cancel.signal,
      onProgress: () => isStale() && cancel.abort(),
      onIteration: (mixture) => (start ??= mixture),
    });
    const { weights, means, covariances } = start as Mixture;
    found.push({ weights, means, covariances, iterations });
  }
  return found;
}
