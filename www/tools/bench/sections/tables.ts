/** Default fits of a folder's tables: how often each tool reaches the best known fit, and how long it takes. */

import { at, list, sum } from "../arrays.ts";
import { checkModel } from "../check.ts";
import { type Data, dimensions } from "../data.ts";
import { tablesIn } from "../folder.ts";
import { type Library, loadLibrary } from "../library.ts";
import { mclustVersion, timeMclust } from "../mclust.ts";
import type { Section } from "../section.ts";
import { figure, type Row, ratio } from "../table.ts";
import { type Timed, time, timeOnce } from "../timing.ts";

const SEED_COUNT = 10;

/** A fit reaches its target if its log-likelihood is at most this far below. */
const SLACK = 1;

/** The mean time of a fit, and each seed's log-likelihood, or `null` where the tool found no model. */
type Fits = Timed<(number | null)[]>;

/** By tool: milliseconds, and whether each fit reached its target, if it had one. */
type Scores = Record<string, { ms: number; hits: boolean[] }>;

export const tables: Section = async function* ({ library, python, files, seed, paths }) {
  const targets = tablesIn(library, paths.tables);
  if (targets.length === 0) return;
  const builds = { mixscope: library, ...(paths.against && { other: await loadLibrary(paths.against) }) };
  const mclust = mclustVersion();
  console.log(mclust ? `\nAlso mclust ${mclust}.` : '\nTo time mclust too, in R: install.packages("mclust")');

  const seeds = list(SEED_COUNT, (index) => seed + index);
  const rows: Row[] = [];
  const total: Scores = {};
  for (const { file, k, data, logLikelihood: target } of targets) {
    const input = `${file}: ${dimensions(data)}, K = ${k}`;
    const tools = fitInTurn(input, builds, data, k, seeds);
    if (python) tools["scikit-learn"] = await python.time("fit_each", data, { k, seeds });
    if (mclust) tools.mclust = timeMclust(files.of(data), k, seeds);

    const scores: Scores = {};
    const failures: string[] = [];
    for (const [name, { ms, answer }] of Object.entries(tools)) {
      const hits = target === undefined ? [] : answer.map((found) => found !== null && found >= target - SLACK);
      scores[name] = { ms, hits };
      total[name] = { ms: ms + (total[name]?.ms ?? 0), hits: hits.concat(total[name]?.hits ?? []) };
      if (answer.includes(null)) failures.push(`${name}: ${answer.filter((found) => found === null).length}`);
    }
    rows.push({ input, ...cells(scores), "seeds with no model": failures.join(", ") });
  }
  yield {
    caption: `Of ${SEED_COUNT} seeds, the share whose ln L is at least the target − ${SLACK}, and the mean milliseconds for a fit with full covariances.`,
    rows: [...rows, { input: "total", ...cells(total) }],
  };
};

/** The builds take turns, and swap places at each seed, so that a change in the machine's speed falls on both. */
function fitInTurn(
  input: string,
  builds: Record<string, Library>,
  data: Data,
  k: number,
  seeds: number[],
): Record<string, Fits> {
  const turns = Object.entries(builds).map(([name, build]) => {
    const fit = (seed: number) => build.fit(data, { k, covariance: "full", seed });
    // Only to warm up.
    time(() => fit(at(seeds, 0)));
    return { name, fit, fits: { ms: 0, answer: [] } as Fits };
  });
  for (const seed of seeds) {
    for (const { name, fit, fits } of seed % 2 ? [...turns].reverse() : turns) {
      const { ms, answer } = timeOnce(() => fit(seed));
      checkModel(`${input}, ${name}, seed ${seed}`, answer, data);
      fits.ms += ms / seeds.length;
      fits.answer.push(answer.logLikelihood);
    }
  }
  return Object.fromEntries(turns.map(({ name, fits }) => [name, fits]));
}

function cells(scores: Scores): Row {
  const row: Row = {};
  for (const [name, { ms, hits }] of Object.entries(scores)) {
    row[`${name} share`] = hits.length > 0 ? (sum(hits.map(Number)) / hits.length).toFixed(2) : undefined;
    row[`${name} ms`] = figure(ms);
    if (name === "other") row.ratio = ratio(ms, scores.mixscope?.ms ?? 0);
  }
  return row;
}
