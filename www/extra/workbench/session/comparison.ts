/** Lets BIC choose K and the covariance. */

import {
  type Candidate,
  type Covariance,
  type FitAsyncOptions,
  type MixscopeError,
  selectAsync,
} from "../../../lib/public.ts";
import { type Dataset, sampleOf } from "./dataset.ts";

export const MOST_COMPONENTS = 10;
/** Forty fits of a million rows would take an hour, so a larger table is judged by a sample of it. */
const MOST_ROWS = 5_000;

export interface Comparison {
  /** The number of rows that it used. */
  rowCount: number;
  /** Best first. Bits have no covariance. */
  ranking: { k: number; covariance: Covariance | undefined; score: number }[];
}

export async function compare(data: Dataset, options: FitAsyncOptions): Promise<Comparison> {
  const rows = sampleOf(data, MOST_ROWS);
  // With one component or one column, some shapes are the same model. Only the first of those counts.
  const shapes: Covariance[] = data.columnCount > 1 ? ["full", "tied", "diag", "spherical"] : ["full", "tied"];
  const covariance = data.plan.family === "gaussian" ? shapes : undefined;
  // The largest K comes first, so that one which the rows cannot support is refused at once.
  const upTo = (most: number): Promise<Candidate[]> =>
    selectAsync(rows, { ...options, covariance, k: Array.from({ length: most }, (_, at) => most - at) }).catch(
      (error: MixscopeError) => (error.code === "too-few-rows" ? upTo(most - 1) : Promise.reject(error)),
    );
  const ranking = (await upTo(MOST_COMPONENTS)).map(({ model: { k, covariance }, score }) => ({
    k,
    covariance,
    score,
  }));
  return {
    rowCount: rows.values.length / rows.columnCount,
    ranking: ranking.filter(({ k, covariance }) => k > 1 || covariance !== "tied"),
  };
}
