/** `select` over all fourteen structures and nine K on a folder's tables, against mclust's default call. */

import { at, list, sum } from "../arrays.ts";
import { checkModel } from "../check.ts";
import { dimensions } from "../data.ts";
import { tablesIn } from "../folder.ts";
import { chooseByMclust, mclustVersion } from "../mclust.ts";
import type { Section } from "../section.ts";
import { comparison, type Row } from "../table.ts";
import { time } from "../timing.ts";

const GOAL = 2;

export const choice: Section = async function* ({ library, files, seed, paths }) {
  const hasMclust = mclustVersion() !== undefined;
  const times: [ours: number, theirs: number][] = [];
  const rows = tablesIn(library, paths.tables).map(({ file, data }): Row => {
    const input = `${file}: ${dimensions(data)}`;
    const { ms, answer } = time(() => library.select(data, { k: list(9, (at) => at + 1), covariance: "all", seed }));
    // The plain formula has too few digits for a component that has collapsed.
    for (const { model } of answer.filter((own) => own.model.warnings.length === 0)) checkModel(input, model, data);
    const [{ model }, peer] = [at(answer, 0), hasMclust ? chooseByMclust(files.of(data), seed) : undefined];
    times.push([ms, peer?.ms ?? 0]);
    return {
      input,
      ...comparison(ms, { mclust: peer?.ms }),
      "our choice": `${model.covariance}, ${model.k}`,
      "our BIC": model.bic.toFixed(1),
      "its BIC": peer?.answer.bic.toFixed(1),
      "models it gave up": peer && `${peer.answer.failures}`,
    };
  });
  if (rows.length === 0) return;
  const total = (side: number): number => sum(times.map((both) => at(both, side)));
  rows.push({ input: "total", ...comparison(total(0), { mclust: hasMclust ? total(1) : undefined }, GOAL) });
  yield { caption: "Milliseconds to choose among 126 models. A lower BIC is better.", rows };
};
