/** A first plan for a table: the likeliest kind of each column, and which one holds labels. */

import type { Table, TableColumn } from "../../../lib/public.ts";
import {
  columnsAt,
  hasNumbers,
  isBits,
  isSquare,
  isYesOrNo,
  type Kind,
  LEAST_GREY_PIXELS,
  MOST_MEASUREMENTS,
  type Plan,
  placesOf,
} from "./plan.ts";

/** A column with more different words holds names or remarks. */
const MOST_WORDS = 20;
/** Whole numbers are codes or counts only if each comes about this often. */
const LEAST_REPEATS = 4;

const LABEL_NAMES = /^(labels?|class|target|digit|species|variety|cluster)$/i;
const COUNT_NAMES = /(^|[\W_])(n|num|number|no\. of|counts?|visits|children|times)([\W_]|$)|^# of /i;
/** Whole numbers under such names measure nothing. */
const CODE_NAMES =
  /^(year|yr|jahr|année|año)$|(^|[\W_])(id|respondent|participant|zip|zipcode|postcode|plz|phone|tel)$/i;

/** With `isPlain`, as for a program's rows, numbers are measurements unless they are all bits or pixels. */
export function guessed(table: Table, isPlain: boolean): Plan {
  const { columns, rowCount } = table;
  const numeric = columns.flatMap(({ kind }, at) => (kind === "number" ? [at] : []));
  const imageLabel = labelBesideImages(table, numeric);
  const pixels = columnsAt(columns, numeric).filter((column) => column !== columns[imageLabel ?? -1]);
  const areFlags = areImages(pixels) || pixels.every(isBits);
  const kinds = columns.map((column): Kind => {
    if (column.kind === "text") return kindOfWords(column, rowCount);
    if (column.kind !== "number" || (!isPlain && !areFlags && isSerial(table, column))) return "ignored";
    return areFlags && !column.isWordedScale
      ? "flag"
      : isPlain
        ? "measurement"
        : kindOfNumbers(unmarked(table, column));
  });
  const labels = imageLabel ?? labelsAmong(columns, kinds) ?? null;
  if (labels !== null) kinds[labels] = "ignored";
  for (const at of placesOf(kinds, "measurement").slice(MOST_MEASUREMENTS)) kinds[at] = "ignored";
  // With nothing else to fit, years, row numbers and the words of a short table will do.
  for (const [at, column] of placesOf(kinds, "ignored").length === kinds.length ? columns.entries() : []) {
    if (hasNumbers(column)) kinds[at] = "measurement";
    else if (table.header && columns.length > 1 && column.kind === "text" && rowCount <= MOST_WORDS)
      kinds[at] = "category";
  }
  return { kinds, missing: [], outliers: false, threshold: null, labels, pair: null };
}

function kindOfWords(column: TableColumn, rowCount: number): Kind {
  const { length } = column.words;
  if (length < 2 || length > Math.min(MOST_WORDS, rowCount / 2)) return "ignored";
  return isYesOrNo(column) ? "flag" : "category";
}

/** Whether it has each number of a long run once, like 1001 to 1060. */
function isSerial(table: Table, { name, numbers, isWhole, range }: TableColumn): boolean {
  const mayBe = isWhole && numbers > MOST_WORDS && numbers === range[1] - range[0] + 1;
  return mayBe && new Set(table.choose([name]).values).size === numbers;
}

/** A rating from 1 to 5 with 99 for "no answer" is still a rating. */
function unmarked(table: Table, column: TableColumn): TableColumn {
  if (column.markers.length === 0) return column;
  const all = table.choose([column.name]).values;
  const values = all.filter((own) => column.markers.every(({ value }) => value !== own)).sort();
  // Bits with a marker would need a threshold as flags.
  return { ...column, range: [values[0] ?? 0, Math.max(2, values.at(-1) ?? 0)] };
}

function kindOfNumbers(column: TableColumn): Kind {
  const { name, numbers, isWhole, range } = column;
  const steps = range[1] - range[0];
  if (column.isWordedScale) return "category";
  if (!isWhole || steps === 0) return "measurement";
  if (isBits(column)) return "flag";
  if (CODE_NAMES.test(name)) return "ignored";
  if (COUNT_NAMES.test(name) && range[0] >= 0 && range[1] <= 100) return "count";
  if (numbers < LEAST_REPEATS * (steps + 1)) return "measurement";
  // A rating has up to seven points, or ends at 10. A count begins at 0 and has a tail.
  if (steps > 6 && steps !== 10 && range[0] === 0 && range[1] <= 30) return "count";
  return steps <= 10 ? "category" : "measurement";
}

/** A category that is named like labels, or else the only column of words beside some measurements, unless it says yes or no. */
function labelsAmong(columns: TableColumn[], kinds: Kind[]): number | undefined {
  const [few, all] = [placesOf(kinds, "category", "flag"), placesOf(kinds, "measurement", "count", "category", "flag")];
  const worded = few.filter((at) => columns[at]?.kind === "text");
  if (all.length < 2) return undefined;
  return (
    few.find((at) => LABEL_NAMES.test(columns[at]?.name ?? "")) ??
    worded.find((at) => worded.length === 1 && kinds[at] === "category" && kinds.includes("measurement"))
  );
}

/** Whether the columns are the pixels of a square: bits, or grey levels up to 1 or in whole steps up to 255. */
function areImages(columns: TableColumn[]): boolean {
  const isGrey = ({ range, isWhole }: TableColumn): boolean => range[0] >= 0 && range[1] <= (isWhole ? 255 : 1);
  return isSquare(columns.length) && columns.every(columns.length >= LEAST_GREY_PIXELS ? isGrey : isBits);
}

/** The first or the last of these columns, if it is a label and the others are pixels. */
function labelBesideImages(table: Table, numeric: number[]): number | undefined {
  const { columns } = table;
  const others = (label: number): TableColumn[] => columnsAt(columns, numeric).filter((own) => own !== columns[label]);
  const ends = [...numeric.slice(-1), ...numeric.slice(0, 1)].filter(
    (at) => columns[at]?.isWhole && areImages(others(at)),
  );
  // Labels are a few neighbouring numbers that share the rows. A corner pixel is mostly 0, or has scattered levels.
  const evidence = (at: number): number => {
    const { name, range } = columns[at] as TableColumn;
    if (LABEL_NAMES.test(name) || /^(category|y)$/i.test(name)) return 4;
    const counts = new Map<number, number>();
    for (const value of table.choose([at]).values) counts.set(value, (counts.get(value) ?? 0) + 1);
    const isCode = counts.size > 1 && range[1] < 100 && range[1] - range[0] < Math.max(10, counts.size);
    const isOdd = range[1] > 1 && others(at).every(isBits);
    const isRepeated = counts.size <= Math.max(10, table.rowCount / LEAST_REPEATS);
    if (!isOdd && !(isCode && isRepeated && numeric.length > LEAST_GREY_PIXELS)) return 0;
    return isOdd ? 3 : 2 - Math.max(...counts.values()) / table.rowCount;
  };
  const [best] = ends.map((at) => ({ at, score: evidence(at) })).sort((a, b) => b.score - a.score);
  return best && (best.score > 0 || numeric.length > LEAST_GREY_PIXELS) ? best.at : undefined;
}
