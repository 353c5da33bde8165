/** `readTable` beside pandas, which is told the file's dialect by its defaults and returns no plain arrays. */

import { sum } from "../arrays.ts";
import { checkClose } from "../check.ts";
import { builtIn, dimensions, nested, points } from "../data.ts";
import type { Section } from "../section.ts";
import { comparison, type Row } from "../table.ts";
import { time } from "../timing.ts";

export const reading: Section = async function* ({ library, python, seed }) {
  const tables = [builtIn("faithful"), points({ rows: 100_000, columns: 8, k: 5 }, seed)];
  const rows: Row[] = [];
  for (const data of tables) {
    const cells = nested(data).map((row) => row.map((value) => Number(value.toFixed(5))));
    const text = [Array.from({ length: data.columnCount }, (_, column) => `x${column}`), ...cells].join("\n");
    const what = `readTable of ${dimensions(data)}`;
    const ours = time(() => library.readTable(text));
    checkClose(what, sum(ours.answer.rows.flat()), sum(cells.flat()));
    const peer = await python?.time<number | null>("read_table", data, { text });
    if (peer?.answer) checkClose(`${what}, against pandas`, sum(cells.flat()), peer.answer);
    rows.push({ input: dimensions(data), ...comparison(ours.ms, { pandas: peer?.answer ? peer.ms : undefined }) });
  }
  yield { caption: "Milliseconds to read a comma-separated table from text.", rows };
};
