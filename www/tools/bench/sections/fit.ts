/** A whole default fit, against scikit-learn with as many starts and the same options. */

import { check, checkModel, checkNoWorse } from "../check.ts";
import { builtIn, type Data, dimensions, points, separatedPoints } from "../data.ts";
import type { Section } from "../section.ts";
import { comparison, type Row } from "../table.ts";
import { time } from "../timing.ts";

const GOAL = 2;

export const fit: Section = async function* ({ library, python, seed }) {
  const inputs: [name: string, data: Data, k: number][] = [
    ["Old Faithful", builtIn("faithful"), 2],
    ["iris", builtIn("iris"), 3],
    ["separated", separatedPoints({ rows: 1000, columns: 3, k: 4 }, seed), 4],
    ["separated", separatedPoints({ rows: 20_000, columns: 8, k: 5 }, seed), 5],
    ["separated", separatedPoints({ rows: 8000, columns: 24, k: 6 }, seed), 6],
    ["overlapping", points({ rows: 1000, columns: 2, k: 3 }, seed), 3],
    ["overlapping", points({ rows: 10_000, columns: 6, k: 5 }, seed), 5],
    ["overlapping", points({ rows: 6000, columns: 12, k: 7 }, seed), 7],
  ];
  const rows: Row[] = [];
  for (const [name, data, k] of inputs) {
    const input = `${name}: ${dimensions(data)}, K = ${k}`;
    const { ms, answer } = time(() => library.fit(data, { k, seed }));
    checkModel(input, answer, data);
    check(input, answer.converged, "the fit did not converge");
    const peer = await python?.time("fit", data, { k, seed });
    if (peer) checkNoWorse(input, answer.logLikelihood, peer.answer, data);
    rows.push({
      input,
      ...comparison(ms, { "scikit-learn": peer?.ms }, GOAL),
      "our ln L": answer.logLikelihood.toFixed(2),
      "their ln L": peer?.answer.toFixed(2),
    });
  }
  yield { caption: "Milliseconds for a default fit: ten starts, tolerance 1e-6, at most 1,000 iterations.", rows };
};
