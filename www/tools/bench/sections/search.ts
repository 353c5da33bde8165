/** Default fits of large tables, against the build that `--against` names. */

import { check, checkModel } from "../check.ts";
import { type Data, dimensions, grid, points } from "../data.ts";
import { loadLibrary } from "../library.ts";
import type { Section } from "../section.ts";
import { comparison, type Row } from "../table.ts";
import { time, timeOnce } from "../timing.ts";

export const search: Section = async function* ({ library, paths, seed }) {
  const other = paths.against ? await loadLibrary(paths.against) : undefined;
  const inputs: [name: string, data: Data, k: number, goal: number][] = [
    ["grid", grid(50_000, 81, 6, seed), 81, 5],
    ["grid", grid(100_000, 100, 8, seed), 100, 5],
    ["overlapping", points({ rows: 30_000, columns: 8, k: 5 }, seed), 5, 2],
    ["overlapping", points({ rows: 30_000, columns: 8, k: 8 }, seed, 3), 8, 2],
  ];
  const rows = inputs.map(([name, data, k, goal]): Row => {
    const input = `${name}: ${dimensions(data)}, K = ${k}`;
    const { ms, answer } = time(() => library.fit(data, { k, seed }));
    checkModel(input, answer, data);
    check(input, answer.converged, "the fit did not converge");
    const isEven = answer.weights.every((weight) => Math.abs(weight * k - 1) < 0.25);
    check(input, name !== "grid" || isEven, "a group has no component of its own");
    const theirs = other && timeOnce(() => other.fit(data, { k, seed }));
    return {
      input,
      ...comparison(ms, { other: theirs?.ms }, goal),
      "our ln L": answer.logLikelihood.toFixed(2),
      "its ln L": theirs?.answer.logLikelihood.toFixed(2),
    };
  });
  yield { caption: "Milliseconds for a default fit.", rows };
};
