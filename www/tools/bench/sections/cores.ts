/** What a second core gains. */

import { list } from "../arrays.ts";
import { check } from "../check.ts";
import { type Data, digits, dimensions, grid, points } from "../data.ts";
import type { Section } from "../section.ts";
import { figure, type Row, ratio, verdict } from "../table.ts";
import { time, timeAsync } from "../timing.ts";

const [THREADS, GOAL] = [2, 1.6];

export const cores: Section = async function* ({ library: { fit, fitAsync, select, selectAsync }, seed }) {
  const row = async (input: string, alone: () => unknown, shared: () => Promise<unknown>): Promise<Row> => {
    const [one, two] = [time(alone), await timeAsync(shared)];
    check(input, JSON.stringify(one.answer) === JSON.stringify(two.answer), "the answers differ");
    const goal = verdict(`${GOAL}×`, one.ms >= GOAL * two.ms);
    return { input, "one thread": figure(one.ms), "two threads": figure(two.ms), ratio: ratio(one.ms, two.ms), goal };
  };
  const ofFit = (data: Data, k: number, family: "gaussian" | "bernoulli" = "gaussian"): Promise<Row> =>
    row(
      `fit: ${dimensions(data)}, K = ${k}`,
      () => fit(data, { k, family, seed }),
      () => fitAsync(data, { k, family, seed, threads: THREADS }),
    );
  const ofSelect = (data: Data, most: number, covariance: "all" | "full"): Promise<Row> => {
    const options = { k: list(most, (at) => at + 1), covariance, seed };
    return row(
      `select: ${dimensions(data)}, K = 1 to ${most}, ${covariance}`,
      () => select(data, options),
      () => selectAsync(data, { ...options, threads: THREADS }),
    );
  };
  const some = digits("mnist");
  const rows = [
    await ofFit(points({ rows: 5000, columns: 12, k: 7 }, seed), 7),
    await ofFit(points({ rows: 30_000, columns: 8, k: 5 }, seed), 5),
    await ofFit(points({ rows: 200_000, columns: 4, k: 6 }, seed), 6),
    await ofFit(grid(100_000, 100, 8, seed), 100),
    await ofFit({ ...some, values: some.values.subarray(0, 10_000 * some.columnCount) }, 10, "bernoulli"),
    await ofSelect(points({ rows: 500, columns: 6, k: 4 }, seed), 9, "all"),
    await ofSelect(points({ rows: 5000, columns: 4, k: 4 }, seed), 9, "all"),
    await ofSelect(points({ rows: 20_000, columns: 4, k: 4 }, seed), 6, "full"),
  ];
  yield { caption: "Milliseconds for `fit` and `select`, and for `fitAsync` and `selectAsync` on two threads.", rows };
};
