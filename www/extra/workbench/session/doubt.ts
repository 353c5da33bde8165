/** Which rows a mixture is unsure of, and which it would hardly ever make. */

import type { Cell, Mixture } from "../../../lib/public.ts";
import type { Rows } from "./dataset.ts";

/** A row is in doubt if no component has this share of it. */
export const SURE = 0.8;
/** A row fits no component if it is less likely than all but one in this many of the mixture's own. */
export const RARE = 1000;
/** Wider rows are images or spectra. Those stray so much more than a mixture's own that nearly all would be marked. */
const MOST_COLUMNS = 60;

export type Verdict = "doubtful" | "misfit" | undefined;

/** `whole` are the same rows with their gaps filled in, so that all densities are over the same columns. */
export function verdictsOn(mixture: Mixture<Cell>, shares: number[][], whole: Rows): Verdict[] {
  const isNarrow = whole.columnCount <= MOST_COLUMNS;
  const own = isNarrow ? new Float64Array(mixture.scoreSamples(mixture.sample(10 * RARE).rows)).sort() : [];
  const [least = -Infinity, scores] = [own[9], isNarrow ? mixture.scoreSamples(whole) : []];
  return shares.map((ofRow, row) =>
    (scores[row] ?? 0) < least ? "misfit" : Math.max(...ofRow) < SURE ? "doubtful" : undefined,
  );
}
