/** The axes that rows and components are drawn on. Each is a weighted sum of measurements, and mostly just one of them. */

import type { Cell, Mixture } from "../../../lib/public.ts";
import { messages, type Name } from "../text.ts";
import type { Dataset, Rows } from "./dataset.ts";
import { fitted, placesOf } from "./plan.ts";

/** A wider matrix has cells too small to read. */
export const MOST_MATRIX_COLUMNS = 4;

export interface Axis {
  name: Name;
  /** By their places among the fitted columns. */
  terms: [place: number, weight: number][];
}

export function axesOf({ plan, titles, kinds }: Dataset, mixture: Mixture<Cell>): Axis[] {
  const own = (place: number): Axis => ({ name: titles[place] ?? "", terms: [[place, 1]] });
  if (plan.pair) return [...new Set(plan.pair)].map((at) => own(fitted(plan).indexOf(at)));
  const measured = placesOf(kinds, "measurement");
  if (measured.length <= MOST_MATRIX_COLUMNS) return measured.map(own);
  const directions = mixture.separatingDirections().map((weights, at) => ({
    name: messages.direction({ number: at + 1 }),
    terms: [...weights.entries()].filter(([, weight]) => weight !== 0),
  }));
  // There are no directions unless two columns vary.
  const isConstant = (place: number): number => Number(mixture.ignoredColumns.includes(place));
  return directions.length > 0
    ? directions
    : measured
        .sort((a, b) => isConstant(a) - isConstant(b))
        .slice(0, 2)
        .map(own);
}

function sumOver({ terms }: Axis, value: (place: number) => number): number {
  let sum = 0;
  for (const [place, weight] of terms) sum += weight * value(place);
  return sum;
}

export function rowsOn(axes: Axis[], { values, columnCount }: Rows): Rows {
  const cell = (_: number, at: number): number => {
    const first = Math.floor(at / axes.length) * columnCount;
    return sumOver(axes[at % axes.length] as Axis, (place) => values[first + place] as number);
  };
  return { values: new Float64Array((values.length / columnCount) * axes.length).map(cell), columnCount: axes.length };
}

/** Each component's mean, and its covariance as a row-major square. */
export function componentsOn(axes: Axis[], mixture: Mixture<Cell>): { means: number[][]; covariances: number[][] } {
  const entry = covariancesOf(mixture);
  const square = (k: number): number[] =>
    axes.flatMap((a) => axes.map((b) => sumOver(a, (i) => sumOver(b, (j) => entry(k, i, j)))));
  return {
    means: mixture.means.map((mean) => axes.map((axis) => sumOver(axis, (place) => mean[place] as number))),
    covariances: mixture.weights.map((_, k) => square(k)),
  };
}

/** Entry i, j of component k's covariance, whatever its layout. It is 0 for columns that are not measurements. */
export function covariancesOf(mixture: Mixture<Cell>): (k: number, i: number, j: number) => number {
  const { family, means, ignoredColumns } = mixture;
  const parts = mixture.parts ?? [{ ...mixture, columns: [...(means[0] ?? []).keys()] }];
  const places = new Map(parts.flatMap((part) => part.columns.map((column, at) => [column, { part, at }] as const)));
  return (k, i, j) => {
    const [a, b] = [places.get(i), places.get(j)];
    if (!a?.part.covariances || a.part !== b?.part || ignoredColumns.includes(i)) return 0;
    const layout = a.part.family === "student" && Array.isArray(family) ? "full" : mixture.covariance;
    if ((layout === "diag" || layout === "spherical") && i !== j) return 0;
    const paths: Record<string, number[]> = { tied: [a.at, b.at], diag: [k, a.at], spherical: [k] };
    const path = paths[layout ?? "full"] ?? [k, a.at, b.at];
    return path.reduce((part: unknown, at) => (part as unknown[])[at], a.part.covariances) as number;
  };
}
