/** `readTable` beside pandas, which is told the file's dialect and returns no plain arrays. */

import type { Cell } from "../../../lib/types.ts";
import { at, list, sum } from "../arrays.ts";
import { check, checkClose } from "../check.ts";
import { builtIn, type Data, nested, points } from "../data.ts";
import { Random } from "../random.ts";
import type { Bench, Section } from "../section.ts";
import { comparison, figure, type Row, ratio, verdict } from "../table.ts";
import { time } from "../timing.ts";

const GOAL = 1.5;

/** Ten times the rows may take this many times as long. */
const MOST_GROWTH = 12;

const WORDS = ["oak", "elm", "silver birch", "ash", "hornbeam", "sweet chestnut", "yew"];

const PLAIN = { sep: ",", decimal: "." };
const GERMAN = { sep: ";", decimal: "," };

const rounded = (data: Data): number[][] => nested(data).map((row) => row.map((value) => Number(value.toFixed(5))));

export const reading: Section = async function* (bench) {
  const random = new Random(bench.seed);
  const size = (rows: number, columns: number): Data => points({ rows, columns, k: 5 }, bench.seed);
  const withWords = (rows: number, columns: number, words: number): Cell[][] =>
    rounded(size(rows, columns)).map((row) => [...row, ...list(words, () => random.pick(WORDS))]);
  const whole = (row: number[]): number[] => row.map((value) => Math.round(100 * value) + 0);
  yield {
    caption: "Milliseconds to read a table from text.",
    rows: [
      await compare(bench, "Old Faithful", rounded(builtIn("faithful"))),
      await compare(bench, "five decimals", rounded(size(100_000, 8)), GOAL),
      await compare(bench, "integers", nested(size(100_000, 8)).map(whole), GOAL),
      await compare(bench, "17 digits", nested(size(100_000, 8)), GOAL),
      await compare(bench, "narrow", rounded(size(400_000, 2)), GOAL),
      await compare(bench, "wide", rounded(size(1000, 800)), GOAL),
      await compare(bench, "a column of text", withWords(100_000, 7, 1), GOAL),
      await compare(bench, "semicolons, decimal commas", rounded(size(100_000, 8)), GOAL, GERMAN),
      await compare(bench, "49 columns of text", withWords(50_000, 1, 49)),
    ],
  };
  const [tenth, all] = [read(bench, withWords(20_000, 1, 49)).ms, read(bench, withWords(200_000, 1, 49)).ms];
  const goal = verdict(`at most ${MOST_GROWTH}×`, all <= MOST_GROWTH * tenth);
  yield {
    caption: "Milliseconds to read 49 columns of text and one of numbers, in a tenth of the rows and in all of them.",
    rows: [{ input: "200,000 × 50", "a tenth": figure(tenth), all: figure(all), growth: ratio(all, tenth), goal }],
  };
};

const isNumber = (cell: Cell): cell is number => typeof cell === "number";

/** Every cell must come back exactly. In each row, the words follow the numbers. */
function read({ library }: Bench, cells: Cell[][], { sep, decimal } = PLAIN): { ms: number; text: string } {
  const header = at(cells, 0).map((_, column) => `x${column}`);
  const text = [header, ...cells].map((row) => row.join(sep).replaceAll(".", decimal)).join("\n");
  const { ms, answer } = time(() => library.readTable(text));
  const what = `readTable of ${cells.length} × ${header.length}`;
  checkClose(`${what}, rows`, answer.rows.length, cells.length);
  for (const [row, expected] of cells.entries()) {
    const found = [...at(answer.rows, row), ...answer.textColumns.map(({ values }) => values[row])];
    const isSame = found.length === expected.length && found.every((cell, column) => cell === expected[column]);
    if (!isSame) check(what, false, `found ${found}, expected ${expected}`);
  }
  return { ms, text };
}

async function compare(bench: Bench, table: string, cells: Cell[][], goal?: number, dialect = PLAIN): Promise<Row> {
  const { ms, text } = read(bench, cells, dialect);
  // Every task is given rows, but this one reads only the text.
  const peer = await bench.python?.time<number | null>("read_table", builtIn("faithful"), { text, dialect });
  const total = sum(cells.map((row) => sum(row.filter(isNumber))));
  if (peer?.answer) checkClose(`readTable of ${table}, against pandas`, total, peer.answer);
  const input = `${cells.length.toLocaleString("en")} × ${at(cells, 0).length}`;
  return { table, input, ...comparison(ms, { pandas: peer?.answer ? peer.ms : undefined }, goal) };
}
