/** Everything else that a caller waits for, on small and large inputs. */

import { at, indexOfMax, list } from "../arrays.ts";
import { check, checkAllClose, checkClose, checkKMeans, checkModel, checkNoWorse, checkSample } from "../check.ts";
import { builtIn, type Data, digits, dimensions, nested, points, rowCount, separatedPoints } from "../data.ts";
import { logJoint, logSumExp } from "../density.ts";
import type { Bench, Section } from "../section.ts";
import { comparison, figure, type Row, ratio, verdict } from "../table.ts";
import { time } from "../timing.ts";
import { bernoulli, describe, gaussian, type Workload } from "../workload.ts";

const SAMPLE_GOAL = 1.5;

/** Models that take turns may cost this many times as much per call as one alone. */
const MOST_FOR_TURNS = 2;

export const calls: Section = async function* (bench) {
  const { seed } = bench;
  const small = gaussian(builtIn("faithful"), 2, "full");
  const large = gaussian(points({ rows: 100_000, columns: 8, k: 5 }, seed), 5, "full");
  const rows: Row[] = [];
  for (const workload of [small, large]) {
    rows.push(await setUp(bench, workload, "flat"), await setUp(bench, workload, "nested"));
    rows.push(...(await methods(bench, workload, workload === large ? SAMPLE_GOAL : undefined)));
  }
  rows.push(await setUp(bench, bernoulli(digits("mnist"), 10, seed), "flat"));
  rows.push(await select(bench, small.data), await select(bench, points({ rows: 5000, columns: 4, k: 4 }, seed)));
  rows.push(await kMeans(bench, small.data, 2));
  rows.push(await kMeans(bench, separatedPoints({ rows: 100_000, columns: 8, k: 5 }, seed), 5));
  yield {
    caption: "Milliseconds per call. Set-up is a fit of no iterations: validate, copy in, and score once.",
    rows,
  };
  yield {
    caption: "Microseconds to score one row, with one model again and again, and with several in turn.",
    rows: [inTurn(bench, 2, 8), inTurn(bench, 10, 64), inTurn(bench, 1000, 8)],
  };
};

function result(
  call: string,
  input: string,
  ours: { ms: number },
  peer: { ms: number } | undefined,
  goal?: number,
): Row {
  return { call, input, ...comparison(ours.ms, { "scikit-learn": peer?.ms }, goal) };
}

async function setUp({ library, python }: Bench, workload: Workload, form: "flat" | "nested"): Promise<Row> {
  const { data, options } = workload;
  const what = `set-up of ${describe(workload)}`;
  const rows = form === "flat" ? data : nested(data);
  const ours = time(() => library.fit(rows, { ...options, maxIterations: 0 }));
  checkModel(what, ours.answer, data);
  const { covariance, init: start } = options;
  const peer = covariance && (await python?.time("set_up", data, { covariance, start, nested: form === "nested" }));
  if (peer) checkClose(`${what}, against scikit-learn`, ours.answer.logLikelihood, peer.answer);
  return result(`set-up, ${form}`, describe(workload), ours, peer);
}

/** Both tools are given the same parameters, so their answers must match number for number. */
async function methods({ library, python, seed }: Bench, workload: Workload, sampleGoal?: number): Promise<Row[]> {
  const { data, options } = workload;
  const input = describe(workload);
  const model = library.fit(data, { ...options, maxIterations: 5 });
  const joints = nested(data).map(logJoint(model));
  const scores = joints.map(logSumExp);
  const shares = joints.flatMap((joint, row) => joint.map((term) => Math.exp(term - at(scores, row))));
  const rows: Row[] = [];
  for (const [call, method, expected] of [
    ["predict", "predict", joints.map(indexOfMax)],
    ["predictProba", "predict_proba", shares],
    ["scoreSamples", "score_samples", scores],
  ] as const) {
    const ours = time(() => model[call](data));
    const found = ours.answer.flat();
    checkAllClose(`${call} of ${input}`, found, expected);
    const peer = await python?.time<number[]>("apply", data, { model, method });
    if (peer) checkAllClose(`${call} of ${input}, against scikit-learn`, found, peer.answer);
    rows.push(result(call, input, ours, peer));
  }
  const count = rowCount(data);
  const drawn = time(() => model.sample(count, { seed }));
  checkSample(`sample of ${input}`, model, count, drawn.answer);
  return [...rows, result("sample", input, drawn, await python?.time("sample", data, { model, seed }), sampleGoal)];
}

/** As a classifier does that has one mixture for each class. */
function inTurn({ library, seed }: Bench, count: number, columns: number): Row {
  const [k, calls] = [3, 2000];
  const data = list(count, (model) => points({ rows: k, columns, k }, seed + model));
  const models = data.map((own) => library.Mixture.fromParameters(gaussian(own, k, "full").options.init));
  const row = at(nested(at(data, 0)), 0);
  const expected = models.map((model) => logSumExp(logJoint(model)(row)));
  const input = `${count.toLocaleString("en")} models of ${columns} columns, K = ${k}, full`;
  const perCall = (used: number): number => {
    const { ms, answer } = time(() => list(calls, (call) => at(at(models, call % used).scoreSamples([row]), 0)));
    checkAllClose(
      `scoreSamples of ${input}`,
      answer,
      list(calls, (call) => at(expected, call % used)),
    );
    return (1000 * ms) / calls;
  };
  const [one, all] = [perCall(1), perCall(count)];
  const goal = verdict(`at most ${MOST_FOR_TURNS}×`, all <= MOST_FOR_TURNS * one);
  return { input, one: figure(one), "in turn": figure(all), cost: ratio(all, one), goal };
}

async function select({ library, python, seed }: Bench, data: Data): Promise<Row> {
  const k = [1, 2, 3, 4];
  const input = `${dimensions(data)}, K = 1 to 4, full`;
  const what = `select of ${input}`;
  const ours = time(() => library.select(data, { k, seed }));
  const scores = ours.answer.map(({ score }) => score);
  checkClose(`${what}, candidates`, scores.length, k.length);
  checkAllClose(
    `${what}, order`,
    scores,
    scores.toSorted((a, b) => a - b),
  );
  for (const { model } of ours.answer) checkModel(what, model, data);
  const peer = await python?.time("select", data, { ks: k, seed });
  // −BIC / 2 is on the scale of a log-likelihood.
  if (peer) checkNoWorse(what, -at(ours.answer, 0).model.bic / 2, -peer.answer / 2, data);
  return result("select", input, ours, peer);
}

async function kMeans({ library, python, seed }: Bench, data: Data, k: number): Promise<Row> {
  const input = `${dimensions(data)}, K = ${k}`;
  const what = `kMeans of ${input}`;
  const ours = time(() => library.kMeans(data, { k, seed }));
  checkKMeans(what, ours.answer, data);
  const { inertia } = ours.answer;
  const peer = await python?.time("k_means", data, { k, seed });
  if (peer) check(what, inertia <= 1.001 * peer.answer, `our inertia is ${inertia}, but the peer's ${peer.answer}`);
  return result("kMeans", input, ours, peer);
}
