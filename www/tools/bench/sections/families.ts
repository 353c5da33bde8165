/** One EM iteration with categories, counts, gaps and heavy tails, beside the packages that can do each. */

import { execFileSync } from "node:child_process";
import type { FitOptions, MixtureParameters } from "../../../lib/types.ts";
import { outputOf } from "../../shell.ts";
import { at, list } from "../arrays.ts";
import { checkClose } from "../check.ts";
import { type Data, dimensions } from "../data.ts";
import { peerEnvironment } from "../environment.ts";
import { Random } from "../random.ts";
import type { Bench, Section } from "../section.ts";
import { comparison, type Row } from "../table.ts";
import { ITERATIONS, TIMING, type Timed, time } from "../timing.ts";

const [ROWS, COLUMNS, K, GOAL] = [50_000, 10, 5, 4];

/** How to get each peer, and how near its log-likelihood must be to ours. */
const PEERS = {
  poLCA: { advice: 'install.packages("poLCA") in R', tolerance: 1e-9 },
  StepMix: { advice: "pip install stepmix", tolerance: 1e-9 },
  norm: { advice: 'install.packages("norm") in R', tolerance: 1e-9 },
  // Its scales are divided by the sum of the rows' pulls, which is another path to the same maximum.
  studenttmixture: { advice: "pip install studenttmixture", tolerance: 2e-3 },
  numpy: { advice: "pip install numpy", tolerance: 1e-9 },
};

type Peer = keyof typeof PEERS;

interface Start {
  weights: number[];
  means?: number[][];
  probabilities?: number[][][];
  covariances?: number[][] | number[][][];
  degreesOfFreedom?: number;
}

interface Case {
  kind: string;
  /** The mixture that draws the rows. */
  truth: MixtureParameters;
  init: Start;
  options?: Partial<FitOptions>;
  /** The share of the cells that is hidden. */
  gaps?: number;
  peers: Peer[];
  /** In place of the peers' own. */
  tolerance?: number;
}

function cases(random: Random): Case[] {
  const each = <T>(make: () => T): T[][] => list(K, () => list(COLUMNS, make));
  const weights = list(K, () => 1 / K);
  const chances = (most: number) => (): number[] => {
    const likeliest = random.pick([0, 1, 2, 3]);
    return list(4, (category) => (category === likeliest ? most : (1 - most) / 3));
  };
  const categories = list(COLUMNS, () => [0, 1, 2, 3]);
  const classes = {
    truth: { family: "categorical", categories, probabilities: each(chances(0.7)) },
    init: { weights, probabilities: each(chances(0.4)) },
    options: { regularization: 0 },
  } as const;
  const counted = { regularization: 0, rowWeights: list(ROWS, () => random.pick([1, 2, 3, 4, 5])) };

  const means = each(() => 1.5 * random.normal());
  const bells = { means, covariance: "spherical", covariances: list(K, () => 1) } as const;
  const near = { weights, means: means.map((mean) => mean.map((x) => x + random.normal())) };
  const identity = list(COLUMNS, (i) => list(COLUMNS, (j) => Number(i === j)));
  const one = { truth: bells, init: { weights: [1], means: [at(near.means, 0)], covariances: [identity] } };
  const rates = (): number[][] => each(() => random.uniform(1, 12));
  return [
    { kind: "categories", ...classes, peers: ["poLCA", "StepMix"] },
    { kind: "categories, a tenth missing", ...classes, gaps: 0.1, peers: ["poLCA", "StepMix"] },
    { kind: "categories, counted rows", ...classes, options: counted, peers: ["StepMix"] },
    {
      kind: "counts",
      truth: { family: "poisson", means: rates() },
      init: { weights, means: rates() },
      peers: ["numpy"],
    },
    { kind: "full, a tenth missing", ...one, gaps: 0.1, peers: ["norm"] },
    { kind: "full, a third missing", ...one, gaps: 1 / 3, peers: ["norm"] },
    {
      kind: "diag, a tenth missing",
      truth: bells,
      init: { ...near, covariances: each(() => 1) },
      options: { covariance: "diag" },
      gaps: 0.1,
      peers: ["StepMix"],
      // StepMix leaves out the gaps that we fill, which is another path to the same maximum.
      tolerance: 1e-4,
    },
    {
      kind: "heavy tails",
      truth: { ...bells, family: "student", degreesOfFreedom: 4 },
      init: { ...near, covariances: list(K, () => identity), degreesOfFreedom: 4 },
      peers: ["studenttmixture"],
    },
  ];
}

export const families: Section = async function* (bench) {
  const { library, seed } = bench;
  const random = new Random(seed);
  const rows: Row[] = [];
  const missing = new Set<Peer>();
  for (const own of cases(random)) {
    const { kind, truth, init, gaps = 0 } = own;
    const drawn = library.Mixture.fromParameters(truth).sample(ROWS, { seed }).rows.flat();
    const values = Float64Array.from(drawn, (x) => (random.uniform() < gaps ? NaN : Number(x)));
    const data = { values, columnCount: COLUMNS };
    const k = init.weights.length;
    const options = { ...own.options, family: truth.family, k, init, allowMissing: gaps > 0, tolerance: 0 };
    const run = (maxIterations: number) => time(() => library.fit(data, { ...options, maxIterations }));
    const [long, short] = [run(1 + ITERATIONS), run(1)];
    checkClose(`${kind}, iterations`, long.answer.iterations, 1 + ITERATIONS);

    const times = Object.fromEntries(Object.keys(PEERS).map((peer) => [peer, undefined as number | undefined]));
    for (const peer of own.peers) {
      const timed = await timePeer(bench, peer, data, own);
      const tolerance = own.tolerance ?? PEERS[peer].tolerance;
      if (timed) checkClose(`${kind}, against ${peer}`, long.answer.logLikelihood, timed.answer, tolerance);
      else missing.add(peer);
      times[peer] = timed?.ms;
    }
    // The goal is set against the fastest of the packages, so it says nothing when one is missing.
    const goal = own.peers.some((peer) => missing.has(peer) || peer === "numpy") ? undefined : GOAL;
    const workload = `${kind}: ${dimensions(data)}, K = ${k}`;
    rows.push({ workload, ...comparison((long.ms - short.ms) / ITERATIONS, times, goal) });
  }
  const advice = [...missing].map((peer) => ` To time ${peer} too: ${PEERS[peer].advice}.`).join("");
  yield { caption: `Milliseconds per iteration from the same start. The ratio is to the fastest peer.${advice}`, rows };
};

/** One iteration's time, and the log-likelihood after 1 + `ITERATIONS`. `undefined` if the peer is not installed. */
async function timePeer(
  { python, files }: Bench,
  peer: Peer,
  data: Data,
  { init, options }: Case,
): Promise<Timed<number> | undefined> {
  if (peer !== "poLCA" && peer !== "norm") {
    const settings = {
      peer: peer.toLowerCase(),
      iterations: ITERATIONS,
      start: init,
      row_weights: options?.rowWeights,
    };
    const timed = await python?.time<number | null>("family_iteration", data, settings);
    return timed && timed.answer !== null ? { ms: timed.ms, answer: timed.answer } : undefined;
  }
  if (outputOf("Rscript", ["-e", `cat(format(packageVersion("${peer}")))`]) === undefined) return undefined;
  const start = { values: Float64Array.from((init.probabilities ?? init.means ?? []).flat(2)), columnCount: 1 };
  const numbers = [COLUMNS, init.weights.length, ITERATIONS, TIMING.repeats, TIMING.leastMs, TIMING.mostMs];
  const args = ["www/tools/bench/peers/families.R", peer, files.of(data).path, files.of(start).path, ...numbers];
  return JSON.parse(execFileSync("Rscript", args.map(String), { env: peerEnvironment(), encoding: "utf8" }));
}
