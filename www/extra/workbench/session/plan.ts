/** What to do with a table: which columns to fit, and as what. Columns are named by their index in the table. */

import type { Family, Table, TableColumn } from "../../../lib/public.ts";

export interface Plan {
  columns: number[];
  /** Suggested by the columns if it is `null`. */
  family: Family | null;
  /** For the Bernoulli family on columns that are not bits: values above it count as 1. */
  threshold: number | null;
  /** The column to compare the clusters with. */
  labels: number | null;
  /** The two columns to draw, in place of a matrix of pairs. */
  pair: [number, number] | null;
}

/** The least sides of an image. Fewer columns than that are a square number only by chance. */
const LEAST_SIDE = 3;
const LEAST_GREY_SIDE = 8;

/** The library's limit for a full covariance. */
export const MOST_GAUSSIAN_COLUMNS = 1024;

/** More labels than this do not fit side by side, so the rarest are counted together. */
export const MOST_LABELS = 12;

const LABEL_NAMES = /^(label|class|target|digit|category|y)$/i;

export const columnsAt = (table: Table, indexes: number[]): TableColumn[] =>
  indexes.map((at) => table.columns[at] as TableColumn);

export const indexesOf = (table: Table, kind: TableColumn["kind"]): number[] =>
  table.columns.flatMap((column, at) => (column.kind === kind ? [at] : []));

export const isBits = ({ numbers, isWhole, range }: TableColumn): boolean =>
  numbers > 0 && isWhole && range[0] >= 0 && range[1] <= 1;

export const isSquare = (count: number): boolean => Number.isInteger(Math.sqrt(count)) && count >= LEAST_SIDE ** 2;

/** Equal for two plans if they give the same rows to fit. */
export const rowsKey = ({ columns, family, threshold }: Plan): string => [columns, family, threshold].join(" ");

export function suggested(table: Table): Plan {
  const numeric = indexesOf(table, "number");
  const imageLabel = labelBesideImages(table, numeric);
  const labels =
    imageLabel ??
    indexesOf(table, "text")
      .slice(0, 8)
      .find((at) => hasFewValues(table, at)) ??
    null;
  const plan = {
    columns: numeric.filter((at) => at !== imageLabel),
    family: null,
    threshold: null,
    labels,
    pair: null,
  };
  return settled(table, plan).family === "gaussian"
    ? { ...plan, columns: plan.columns.slice(0, MOST_GAUSSIAN_COLUMNS) }
    : plan;
}

/** Fills in what was left to be suggested, and drops what the columns make meaningless. */
export function settled(table: Table, plan: Plan): Plan {
  const columns = columnsAt(table, plan.columns);
  const areBits = columns.every(isBits);
  const family = plan.family ?? (areBits || areImages(columns) ? "bernoulli" : "gaussian");
  const isChosen = (at: number): boolean => plan.columns.includes(at);
  return {
    columns: plan.columns,
    family,
    threshold: family === "bernoulli" && !areBits ? (plan.threshold ?? middle(columns)) : null,
    labels: plan.labels === null || isChosen(plan.labels) ? null : plan.labels,
    pair: columns.length > 2 && plan.pair?.every(isChosen) ? plan.pair : null,
  };
}

/** Whether the columns are the pixels of a square: bits, or grey levels up to 1 or in whole steps up to 255. */
function areImages(columns: TableColumn[]): boolean {
  const isGrey = ({ range, isWhole }: TableColumn): boolean => range[0] >= 0 && range[1] <= (isWhole ? 255 : 1);
  return isSquare(columns.length) && columns.every(columns.length >= LEAST_GREY_SIDE ** 2 ? isGrey : isBits);
}

/** Half-way between the least and the largest value: 127 for bytes. */
function middle(columns: TableColumn[]): number {
  const ends = columns.flatMap(({ range }) => range);
  const middle = Math.min(...ends) / 2 + Math.max(...ends) / 2;
  return columns.every(({ isWhole }) => isWhole) ? Math.floor(middle) : middle;
}

/** The first or the last of these columns, if it is a label and the others are pixels. */
function labelBesideImages(table: Table, numeric: number[]): number | undefined {
  const others = (label: number): TableColumn[] =>
    columnsAt(
      table,
      numeric.filter((at) => at !== label),
    );
  const ends = [...numeric.slice(0, 1), ...numeric.slice(-1)].filter(
    (at) => table.columns[at]?.isWhole && areImages(others(at)),
  );
  const find = (test: (column: TableColumn) => boolean): number | undefined =>
    ends[columnsAt(table, ends).findIndex(test)];
  return (
    find(({ name }) => LABEL_NAMES.test(name)) ??
    // A label is seldom 0 and stays small, where a corner pixel is mostly 0 or may reach 255.
    find(({ range }) => range[1] >= 2 && range[1] < 100) ??
    find(() => numeric.length > LEAST_GREY_SIDE ** 2)
  );
}

/** Whether a column's first cells repeat a few values, as names of groups do. */
function hasFewValues(table: Table, column: number): boolean {
  const cells = table.cells(column, 2000);
  const [{ size }, mayBeSorted] = [new Set(cells), cells.length < table.rowCount];
  return (size > 1 || mayBeSorted) && size <= Math.min(MOST_LABELS, cells.length / 2);
}
