/** Turns cells as they were read into what their column's kind takes. */

import type { Cell, Families, TableColumn } from "../../../lib/public.ts";
import { familyAt, hasNumbers, isBits, LEAST_GREY_PIXELS, markersOf, type Plan, YES } from "./plan.ts";

export type Cleaner = (cell: Cell) => Cell;

/** Spellings of one category have one key: `Yes` and `yes`, or `2` and `2.0`. */
const keyOf = (cell: Cell): Cell =>
  typeof cell === "number" || /^(0|-?[1-9]\d{0,8})(\.0+)?$/.test(cell)
    ? Number(cell)
    : cell.normalize("NFKC").toLowerCase();

/** `known` are a saved model's categories. Those that it lacks become gaps, and are gathered in `unknown`. */
export function cleanerOf(
  column: TableColumn,
  at: number,
  plan: Plan,
  known: Cell[] | undefined,
  unknown: Set<Cell>,
): Cleaner | undefined {
  const { kinds, threshold } = plan;
  const markers: Cell[] = markersOf(plan, at);
  const unless =
    (clean: Cleaner): Cleaner =>
    (cell) =>
      Number.isNaN(cell) || markers.includes(keyOf(cell)) ? NaN : clean(cell);
  if (kinds[at] === "category") return remembering(unless(spellerOf(column, known, unknown)));
  if (kinds[at] === "flag" && !hasNumbers(column)) return remembering(unless((cell) => Number(YES.test(`${cell}`))));
  // Among grey levels, a pixel that never passes 1 is not a bit.
  const isLevel = !isBits(column) || kinds.length >= LEAST_GREY_PIXELS;
  if (kinds[at] === "flag" && threshold !== null && isLevel)
    return unless((cell) => Number((cell as number) > threshold));
  return markers.length > 0 ? unless((cell) => cell) : undefined;
}

/** Gives each category one spelling: the model's, or else a number or one of the column's own. */
function spellerOf({ words }: TableColumn, known: Cell[] | undefined, unknown: Set<Cell>): Cleaner {
  const all = known ?? words.filter((word) => typeof keyOf(word) === "string");
  const spellings = new Map(all.map((own) => [keyOf(own), own]));
  return (cell) => {
    const spelling = spellings.get(keyOf(cell)) ?? (known ? undefined : keyOf(cell));
    if (spelling === undefined) unknown.add(cell);
    return spelling ?? NaN;
  };
}

function remembering(clean: Cleaner): Cleaner {
  const cleaned = new Map<Cell, Cell>();
  return (cell) => cleaned.get(cell) ?? (cleaned.set(cell, clean(cell)).get(cell) as Cell);
}

/** The categories of a fitted column and each component's chances of them, if it has any. */
export function categoriesOf(
  {
    family,
    categories,
    probabilities,
  }: { family: Families; categories?: Cell[][] | undefined; probabilities?: number[][][] | undefined },
  place: number,
): [Cell[], number[][]] | undefined {
  const isCategorical = (at: number): boolean => familyAt(family, at) === "categorical";
  if (!isCategorical(place)) return undefined;
  const own = Array.from({ length: place }, (_, at) => at).filter(isCategorical).length;
  return [categories?.[own] ?? [], probabilities?.map((ofComponent) => ofComponent[own] ?? []) ?? []];
}
