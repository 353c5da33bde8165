/** The cost of one EM iteration, for us and for the Python peers, with the answers checked. */

import type { Mixture } from "../../lib/mixture.ts";
import { check, checkClose, checkModel } from "./check.ts";
import type { Bench } from "./section.ts";
import { ITERATIONS, type Timed, time } from "./timing.ts";
import { describe, type Workload } from "./workload.ts";

/** The difference of two runs leaves out the set-up. The answer is the longer run's. */
export function timeIteration({ library }: Bench, workload: Workload): Timed<Mixture> {
  const { data, options } = workload;
  const what = describe(workload);
  const run = (maxIterations: number): Timed<Mixture> => {
    const timed = time(() => library.fit(data, { ...options, maxIterations, tolerance: 0 }));
    checkClose(`${what}, iterations`, timed.answer.iterations, maxIterations);
    return timed;
  };
  const long = run(1 + ITERATIONS);
  const short = run(1);
  checkModel(what, long.answer, data);
  // One component is at its maximum after a single iteration.
  const gain = long.answer.objective - short.answer.objective;
  check(what, options.k === 1 ? Math.abs(gain) < 1e-3 : gain > 0, `the further iterations gained ${gain}`);
  return { ms: (long.ms - short.ms) / ITERATIONS, answer: long.answer };
}

/** Milliseconds by peer. `ours` is the answer of `timeIteration`, and must agree with theirs. */
export async function timePeerIterations(
  { python }: Bench,
  workload: Workload,
  ours: Mixture,
): Promise<Record<"scikit-learn" | "numpy f64" | "numpy f32", number | undefined>> {
  const { data, options } = workload;
  const { family, covariance, init } = options;
  const ask = async (task: string, settings: object, tolerance: number): Promise<number | undefined> => {
    const peer = await python?.time(task, data, { start: init, ...settings });
    if (peer) checkClose(`${describe(workload)}, against ${task}`, ours.logLikelihood, peer.answer, tolerance);
    return peer?.ms;
  };
  if (family === "gaussian") {
    // scikit-learn adds 1e-6 to each variance.
    const ms = await ask("gaussian_iteration", { covariance, iterations: ITERATIONS }, 1e-5);
    return { "scikit-learn": ms, "numpy f64": undefined, "numpy f32": undefined };
  }
  // The timed numpy loops clip the means where we smooth them, and so take another path. An untimed one takes ours.
  await ask("smoothed_bernoulli", { iterations: ours.iterations }, 1e-8);
  const numpy = (dtype: string): Promise<number | undefined> =>
    ask("bernoulli_iteration", { dtype, iterations: ITERATIONS }, 0.03);
  return { "scikit-learn": undefined, "numpy f64": await numpy("float64"), "numpy f32": await numpy("float32") };
}
