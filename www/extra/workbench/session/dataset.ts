/** The rows that a plan takes from a table. */

import type { Choice, Table, TableColumn } from "../../../lib/public.ts";
import { text } from "../text.ts";
import { columnsAt, MOST_LABELS, type Plan, settled, suggested } from "./plan.ts";

export interface Rows {
  values: Float64Array | Uint8Array;
  columnCount: number;
}

export interface Dataset extends Rows, Pick<Choice, "rows" | "notes" | "toCSV"> {
  plan: Plan;
  columns: TableColumn[];
  /** For each row, an index into the names, or 255 if its label is missing. */
  labels: { names: string[]; indexes: Uint8Array };
}

export function datasetOf(table: Table, wanted: Plan): Dataset {
  const choice = table.choose(wanted.columns);
  const plan = settled(table, wanted);
  const values = plan.family === "bernoulli" ? bitsOf(choice.values, plan.threshold ?? 0) : choice.values;
  const cells = plan.labels === null ? [] : table.cells(plan.labels);
  const labels = labelsOf(cells.length > 0 ? choice.rows.map((row) => cells[row] ?? null) : []);
  return { ...choice, values, plan, columns: columnsAt(table, plan.columns), labels };
}

export function firstDataset(table: Table): Dataset {
  const plan = suggested(table);
  try {
    return datasetOf(table, plan);
  } catch {
    // No row is complete. The table must open all the same, or the user could not choose better columns.
    const numbers = (at: number): number => table.columns[at]?.numbers ?? 0;
    return datasetOf(table, { ...plan, columns: plan.columns.sort((a, b) => numbers(a) - numbers(b)).slice(-1) });
  }
}

function bitsOf(values: Float64Array, threshold: number): Uint8Array {
  const bits = new Uint8Array(values.length);
  for (let at = 0; at < bits.length; at++) bits[at] = Number((values[at] as number) > threshold);
  return bits;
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
  return { names: hasOthers ? [...named, text.otherLabels] : named, indexes };
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * All the rows, or `most` of them if there are more. One is taken from each of `most` equal stretches, each time at
 * another place: every nth row would miss a group in a file that takes its groups in turn.
 */
export function sampleOf({ values, columnCount }: Rows, most: number): Rows {
  const rowCount = values.length / columnCount;
  if (rowCount <= most) return { values, columnCount };
  const edge = (stretch: number): number => Math.floor((stretch * rowCount) / most);
  const sample = values.slice(0, most * columnCount);
  for (let at = 0; at < most; at++) {
    const row = edge(at) + Math.floor(((at * GOLDEN_RATIO) % 1) * (edge(at + 1) - edge(at)));
    sample.set(values.subarray(row * columnCount, (row + 1) * columnCount), at * columnCount);
  }
  return { values: sample, columnCount };
}
