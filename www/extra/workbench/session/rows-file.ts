/** Every row of the table, with its cluster and its responsibilities. Programs read it, so it is the same in every language. */

import type { Cell, Mixture, Table } from "../../../lib/public.ts";
import { messages } from "../text.ts";
import { completed, type Dataset, type Rows } from "./dataset.ts";
import { verdictsOn } from "./doubt.ts";
import { fitted, markersOf } from "./plan.ts";

export interface Extras {
  /** Fills in the gaps, and adds a column that names them. */
  fill: boolean;
  /** Adds a column that marks the rows in doubt, and those that fit no component. */
  mark: boolean;
}

export function rowsFile(table: Table, data: Dataset, mixture: Mixture<Cell>, { fill: wantsFill, mark }: Extras): Blob {
  const [fill, { columnCount, columns }] = [wantsFill && data.gapCount > 0, data];
  const names = ["cluster", ...mixture.weights.map((_, k) => `responsibility_${k + 1}`)];
  names.push(...(mark ? ["doubt"] : []), ...(fill ? ["filled"] : []));
  const [clusters, shares] = [mixture.predict(data), mixture.predictProba(data)];
  const whole = fill || mark ? completed(data, data, mixture) : data;
  const verdicts = mark ? verdictsOn(mixture, shares, whole) : [];
  const guesses = fill ? guessesFor(table, data, whole) : [];
  const values: Cell[] = [];
  for (const [row, own] of shares.entries()) {
    const [verdict, first] = [verdicts[row], row * columnCount];
    const isFilled = (place: number): boolean => !Number.isNaN(guesses[first + place]);
    if (isBlank(data, row)) {
      values.push(...names.map(() => NaN));
      continue;
    }
    values.push((clusters[row] as number) + 1, ...own);
    if (mark) values.push(verdict ? messages.doubts[verdict].message : "");
    if (fill) values.push(columns.flatMap(({ name }, place) => (isFilled(place) ? [name] : [])).join(" + "));
  }
  return data.toCSV(names, { values, columnCount: names.length }, fill ? { values: guesses, columnCount } : undefined);
}

/** Nothing is known of such a row, so it gets no cluster and no guesses. */
function isBlank({ values, columnCount, columns, gapCount }: Dataset, row: number): boolean {
  return gapCount > 0 && columns.every((_, place) => Number.isNaN(values[row * columnCount + place]));
}

/** For each gap, its guess as the column would spell it. Other cells are NaN, and so are gaps with text like `<0.5`. */
function guessesFor(table: Table, data: Dataset, whole: Rows): Cell[] {
  const { values, columnCount, rows, kinds, plan } = data;
  const guesses = new Array<Cell>(values.length).fill(NaN);
  for (const [place, column] of fitted(plan).entries()) {
    const at = (row: number): number => row * columnCount + place;
    const gaps = [...rows.keys()].filter((row) => Number.isNaN(values[at(row)]) && !isBlank(data, row));
    if (gaps.length === 0) continue;
    const all = table.cells(column);
    const cells = rows.map((row) => all[row] ?? null);
    const numbers = markersOf(plan, column).length > 0 ? table.choose([column], { allowMissing: true }).values : [];
    const spellings = new Map(kinds[place] === "measurement" ? [] : cells.map((cell, row) => [values[at(row)], cell]));
    const isPercent = cells.some((cell) => cell?.endsWith("%"));
    for (const row of gaps.filter((row) => cells[row] === null || Number.isFinite(numbers[row]))) {
      const guess = whole.values[at(row)] as Cell;
      const percent = isPercent && typeof guess === "number" && `${guess.toFixed(4).replace(".", table.decimal)}%`;
      guesses[at(row)] = spellings.get(guess) ?? (percent || guess);
    }
  }
  return guesses;
}
