/** Lets BIC choose K and the covariance. */

import {
  type Candidate,
  type Cell,
  type Covariance,
  type FitAsyncOptions,
  type MixscopeError,
  selectAsync,
} from "../../../lib/public.ts";
import { type Dataset, sampleOf } from "./dataset.ts";
import { hasCovariance, placesOf } from "./plan.ts";

export const MOST_COMPONENTS = 10;
/** So many fits of a million rows would take hours, so a larger table is judged by a sample of it. */
const MOST_ROWS = 5_000;
/** With more measurements, the structures that search for an orientation take too long. */
const MOST_TURNED = 30;

export interface Compared {
  k: number;
  /** A model with no measurements has none. */
  covariance: Covariance | undefined;
  score: number;
}

export interface Comparison {
  /** The number of rows that it used. */
  rowCount: number;
  /** Best first. */
  ranking: Compared[];
}

function structuresFor(measurements: number): Covariance[] | "all" {
  if (measurements === 1) return ["full", "tied"];
  return measurements <= MOST_TURNED ? "all" : ["full", "tied", "diag", "spherical", "EII", "EEI", "VEI", "EVI"];
}

export async function compare(data: Dataset, options: FitAsyncOptions): Promise<Comparison> {
  const { places, ...rows } = sampleOf(data, MOST_ROWS);
  const rowWeights = data.rowWeights && places.map((row) => data.rowWeights?.[row] as number);
  const covariance = hasCovariance(data.family) ? structuresFor(placesOf(data.kinds, "measurement").length) : undefined;
  // The largest K comes first, so that one which the rows cannot support is refused at once.
  const upTo = (most: number): Promise<Candidate<Cell>[]> => {
    const k = Array.from({ length: most }, (_, at) => most - at);
    return selectAsync(rows, { ...options, rowWeights, covariance, k }).catch((error: MixscopeError) =>
      most > 1 && ["too-few-rows", "too-large"].includes(error.code) ? upTo(most - 1) : Promise.reject(error),
    );
  };
  const all = await upTo(MOST_COMPONENTS);
  // With one component, structures with as many parameters are the same model. Only the first of those counts.
  const isRepeat = ({ model }: Candidate<Cell>): boolean =>
    model.k === 1 &&
    all.find((own) => own.model.k === 1 && own.model.parameterCount === model.parameterCount)?.model !== model;
  return {
    rowCount: places.length,
    ranking: all
      .filter((own) => !isRepeat(own))
      .map(({ model: { k, covariance }, score }) => ({ k, covariance, score })),
  };
}
