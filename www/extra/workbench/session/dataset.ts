/** The rows that a plan takes from a table. */

import type { Message } from "../../../generated/library/types.js";
import {
  type Cell,
  type Choice,
  type Families,
  MixscopeError,
  type Mixture,
  type Table,
  type TableColumn,
} from "../../../lib/public.ts";
import { names, quoted } from "../naming.ts";
import { messages, type Name } from "../text.ts";
import { type Cleaner, categoriesOf, cleanerOf } from "./cleaning.ts";
import { columnsAt, familiesOf, fitted, hasNumbers, type Kind, type Plan, placesOf, settled } from "./plan.ts";
import { titlesOf } from "./titles.ts";

/** More labels than this make too long a list, so the rarest are counted together. */
const MOST_LABELS = 12;

/** A gap is NaN. */
export interface Rows {
  values: Float64Array | Uint8Array | Cell[];
  columnCount: number;
}

export interface Dataset extends Rows, Pick<Choice, "rows" | "notes" | "toCSV"> {
  plan: Plan;
  /** Those that are fitted, with their titles and kinds. */
  columns: TableColumn[];
  titles: Name[];
  kinds: Kind[];
  family: Families;
  gapCount: number;
  /** Sentences on the categories that a saved model does not know. */
  strangers: Message[];
  rowWeights: Float64Array | undefined;
  /** For each row, an index into the names, or 255 if its label is missing. */
  labels: { names: Name[]; indexes: Uint8Array };
}

/** With a saved `model`, categories are spelled as it spells them. */
export function datasetOf(table: Table, wanted: Plan, model?: Mixture<Cell>): Dataset {
  const plan = settled(table.columns, wanted);
  const chosen = fitted(plan);
  const [columns, kinds] = [columnsAt(table.columns, chosen), chosen.map((at) => plan.kinds[at] as Kind)];
  const all = titlesOf(table);
  const titles = chosen.map((at) => all[at] as Name);
  const isWords = (column: TableColumn, place: number): boolean =>
    !hasNumbers(column) || (kinds[place] === "category" && column.words.length > 0);
  const words = chosen.filter((_, place) => isWords(columns[place] as TableColumn, place));
  const choice = table.choose(chosen, { allowMissing: true, text: words });
  const family = familiesOf(plan);
  const unknown = columns.map(() => new Set<Cell>());
  const cleaners = columns.map((column, place) =>
    cleanerOf(
      column,
      chosen[place] as number,
      plan,
      model && categoriesOf(model, place)?.[0],
      unknown[place] as Set<Cell>,
    ),
  );
  const gapCount = clean(choice, cleaners);
  const strangers = titles.flatMap((title, place) => {
    const words = [...(unknown[place] ?? [])].map(String);
    return words.length > 0 ? [messages.unknownWords({ words: names(words), column: quoted(title) })] : [];
  });
  const cells = plan.labels === null ? [] : table.cells(plan.labels);
  return {
    ...choice,
    ...{ plan, columns, titles, kinds, family, gapCount, strangers },
    values: family === "bernoulli" && gapCount === 0 ? new Uint8Array(choice.values as Float64Array) : choice.values,
    rowWeights: weightsOf(table, plan),
    labels: labelsOf(cells.length > 0 ? choice.rows.map((row) => cells[row] ?? null) : []),
  };
}

/** Returns the number of gaps. */
function clean({ values }: Rows, cleaners: (Cleaner | undefined)[]): number {
  let gapCount = 0;
  for (let at = 0; at < values.length; ) {
    for (const cleaner of cleaners) {
      if (cleaner) values[at] = cleaner(values[at] as Cell);
      if (Number.isNaN(values[at++])) gapCount++;
    }
  }
  return gapCount;
}

function weightsOf(table: Table, { kinds }: Plan): Float64Array | undefined {
  const [at] = placesOf(kinds, "weight");
  if (at === undefined) return undefined;
  const { values, rows } = table.choose([at], { allowMissing: true });
  const gap = rows[values.findIndex(Number.isNaN)];
  if (gap === undefined) return values;
  throw new MixscopeError("bad-rows", messages.noWeight({ column: quoted(titlesOf(table)[at] ?? ""), row: gap + 1 }));
}

function labelsOf(cells: (string | null)[]): Dataset["labels"] {
  const counts = new Map<string, number>();
  for (const cell of cells) if (cell !== null) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const all = [...counts.keys()].sort();
  const hasOthers = all.length > MOST_LABELS;
  const named = hasOthers
    ? all.sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0)).slice(0, MOST_LABELS - 1)
    : all;
  const places = new Map(named.map((name, at) => [name, at]));
  const indexes = new Uint8Array(cells.map((cell) => (cell === null ? 255 : (places.get(cell) ?? named.length))));
  return { names: hasOthers ? [...named, messages.otherLabels] : named, indexes };
}

/** The rows with the mixture's best guess in each gap. Counts and flags stay whole. */
export function completed(rows: Rows, { kinds, gapCount }: Dataset, mixture: Mixture<Cell>): Rows {
  if (gapCount === 0) return rows;
  const [filled, { columnCount }] = [mixture.impute(rows), rows];
  const cell = (_: unknown, at: number): Cell => {
    const value = filled[Math.floor(at / columnCount)]?.[at % columnCount] as Cell;
    const kind = kinds[at % columnCount];
    return typeof value === "number" && (kind === "count" || kind === "flag") ? Math.round(value) : value;
  };
  return { values: Array.from(rows.values as ArrayLike<Cell>, cell), columnCount };
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * All the rows, or `most` of them if there are more, with their places. One is taken from each of `most` equal
 * stretches, each time at another place: every nth row would miss a group in a file that takes its groups in turn.
 */
export function sampleOf({ values, columnCount }: Rows, most: number): Rows & { places: number[] } {
  const rowCount = values.length / columnCount;
  const length = Math.min(rowCount, most);
  const edge = (stretch: number): number => Math.floor((stretch * rowCount) / length);
  const place = (at: number): number => edge(at) + Math.floor(((at * GOLDEN_RATIO) % 1) * (edge(at + 1) - edge(at)));
  const places = Array.from({ length }, (_, at) => place(at));
  const sample = values.slice(0, length * columnCount);
  for (let at = 0; at < sample.length; at++)
    sample[at] = values[(places[Math.floor(at / columnCount)] as number) * columnCount + (at % columnCount)] as Cell;
  return { values: sample, columnCount, places };
}
