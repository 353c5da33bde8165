/** How a call is timed. The peers are sent these settings and follow the same rule. */

/**
 * After one call to warm up, repeat at least `repeats` times and for at least `leastMs`, but start no further
 * repeat after `mostMs`. The best time counts.
 */
export const TIMING = { repeats: 3, leastMs: 300, mostMs: 4000 };

/** One iteration costs the difference between a run of 1 and a run of 1 + this many, divided by this many. */
export const ITERATIONS = 10;

export interface Timed<Answer> {
  ms: number;
  answer: Answer;
}

export function timeOnce<Answer>(call: () => Answer): Timed<Answer> {
  const began = performance.now();
  const answer = call();
  return { ms: performance.now() - began, answer };
}

export function time<Answer>(call: () => Answer): Timed<Answer> {
  const best = { ms: Infinity, answer: call() };
  const { repeats, leastMs, mostMs } = TIMING;
  for (let count = 0, spent = 0; (count < repeats || spent < leastMs) && spent < mostMs; count++) {
    const { ms, answer } = timeOnce(call);
    best.answer = answer;
    best.ms = Math.min(best.ms, ms);
    spent += ms;
  }
  return best;
}
