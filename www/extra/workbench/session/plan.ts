/** What to do with a table: which columns to fit, and as what. Columns are named by their index in the table. */

import type { Families, Family, TableColumn } from "../../../lib/public.ts";

export const KINDS = ["measurement", "count", "category", "flag", "weight", "ignored"] as const;

export type Kind = (typeof KINDS)[number];

export interface Plan {
  /** One for each column of the table. */
  kinds: Kind[];
  /** The fitted columns, if a saved model needs them in its own order. */
  order?: number[] | undefined;
  /** Values that stand for "missing", each with its column. */
  missing: [column: number, value: number][];
  /** Whether measurements get heavy tails. */
  outliers: boolean;
  /** For flags that are not bits: values above it count as 1. */
  threshold: number | null;
  /** The column to compare the clusters with. */
  labels: number | null;
  /** The two measurements to draw, in place of all of them. */
  pair: [number, number] | null;
}

/** The library's limit for a full covariance. */
export const MOST_MEASUREMENTS = 1024;

/** Fewer columns than this are a square number only by chance. */
const LEAST_PIXELS = 9;
/** Grey levels are taken for an image from 8 × 8. */
export const LEAST_GREY_PIXELS = 64;

export const YES = /^(y|yes|t|true|j|ja|はい)$/i;
const NO = /^(n|no|f|false|nein|いいえ)$/i;

export const columnsAt = (columns: TableColumn[], indexes: number[]): TableColumn[] =>
  indexes.map((at) => columns[at] as TableColumn);

export const placesOf = (kinds: Kind[], ...wanted: Kind[]): number[] =>
  kinds.flatMap((kind, at) => (wanted.includes(kind) ? [at] : []));

export const fitted = ({ kinds, order }: Plan): number[] =>
  order ?? placesOf(kinds, "measurement", "count", "category", "flag");

export const hasNumbers = ({ kind }: TableColumn): boolean => kind === "number" || kind === "index";

export const isBits = ({ numbers, isWhole, range }: TableColumn): boolean =>
  numbers > 0 && isWhole && range[0] >= 0 && range[1] <= 1;

export const isSquare = (count: number): boolean => Number.isInteger(Math.sqrt(count)) && count >= LEAST_PIXELS;

export const isYesOrNo = ({ numbers, words }: TableColumn): boolean =>
  numbers === 0 && words.length > 0 && words.every((word) => YES.test(word) || NO.test(word));

/** Equal for two plans if they give the same rows to fit, as the same families. */
export const rowsKey = ({ kinds, order, missing, outliers, threshold }: Plan): string =>
  [kinds, order, missing, outliers, threshold].join(" ");

/** What a column can be. */
export function kindsFor(column: TableColumn): Kind[] {
  const isPossible: Record<Kind, boolean> = {
    measurement: hasNumbers(column),
    count: hasNumbers(column) && column.isWhole && (column.range[0] >= 0 || column.markers.length > 0),
    category: column.kind !== "empty",
    flag: hasNumbers(column) || isYesOrNo(column),
    weight: hasNumbers(column) && column.range[0] >= 0,
    ignored: true,
  };
  return KINDS.filter((kind) => isPossible[kind]);
}

/** The family of each fitted column, or the one that they share. */
export function familiesOf(plan: Plan): Families {
  const measurement = plan.outliers ? "student" : "gaussian";
  const familyOf = { measurement, count: "poisson", category: "categorical", flag: "bernoulli" } as Record<
    Kind,
    Family
  >;
  const families = fitted(plan).map((at) => familyOf[plan.kinds[at] as Kind]);
  return new Set(families).size === 1 ? (families[0] as Family) : families;
}

export const familyAt = (families: Families, place: number): Family =>
  typeof families === "string" ? families : (families[place] as Family);

/** The values that stand for "missing" in one column. */
export const markersOf = ({ missing }: Plan, column: number): number[] =>
  missing.flatMap(([own, value]) => (own === column ? [value] : []));

/** Whether the measurements share a covariance. Beside other families, heavy-tailed ones are independent. */
export const hasCovariance = (families: Families): boolean =>
  families === "student" || [families].flat().includes("gaussian");

/** Suggests a threshold where one is needed, and drops what the kinds make meaningless. */
export function settled(columns: TableColumn[], plan: Plan): Plan {
  const levels = levelsOf(columns, plan);
  const measured = placesOf(plan.kinds, "measurement");
  return {
    ...plan,
    threshold: levels.length > 0 ? (plan.threshold ?? middle(levels)) : null,
    labels: plan.labels !== null && plan.kinds[plan.labels] === "ignored" ? plan.labels : null,
    pair: measured.length > 2 && plan.pair?.every((at) => measured.includes(at)) ? plan.pair : null,
  };
}

/** The flags that need a threshold, because they or others like them are not bits. */
export function levelsOf(columns: TableColumn[], plan: Plan): TableColumn[] {
  const flags = placesOf(plan.kinds, "flag").filter((at) => markersOf(plan, at).length === 0);
  return columnsAt(columns, flags).filter((column) => hasNumbers(column) && !isBits(column));
}

/** The least and the largest value of them all. */
export const rangeOf = (columns: TableColumn[]): [number, number] => [
  Math.min(...columns.map(({ range }) => range[0])),
  Math.max(...columns.map(({ range }) => range[1])),
];

/** Half-way between the least and the largest value: 127 for bytes. */
function middle(columns: TableColumn[]): number {
  const [least, most] = rangeOf(columns);
  return columns.every(({ isWhole }) => isWhole) ? Math.floor(least / 2 + most / 2) : least / 2 + most / 2;
}

/** The choices made under one reading of a file, for those columns that another reading leaves recognisable. */
export function carried(from: [TableColumn[], Plan], [columns, plan]: [TableColumn[], Plan]): Plan {
  const [oldColumns, old] = from;
  const places = new Map(columns.map(({ name }, at) => [name, at]));
  const now = oldColumns.map(({ name, kind }, at) => {
    const place = oldColumns.length === columns.length ? at : places.get(name);
    return place !== undefined && columns[place]?.kind === kind ? place : null;
  });
  const kinds = [...plan.kinds];
  for (const [at, place] of now.entries()) {
    const kind = old.kinds[at] as Kind;
    if (place !== null && kindsFor(columns[place] as TableColumn).includes(kind)) kinds[place] = kind;
  }
  const missing = old.missing.flatMap(([at, value]): Plan["missing"] => (now[at] == null ? [] : [[now[at], value]]));
  const labels = old.labels === null ? null : (now[old.labels] ?? plan.labels);
  const pair = old.pair?.every((at) => now[at] === at) ? old.pair : plan.pair;
  const all = { ...old, order: undefined, kinds, missing, labels, pair };
  return fitted(all).length > 0 ? all : plan;
}
