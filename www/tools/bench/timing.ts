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
  for (let count = 0, spent = 0; isWanted(count, spent); count++) {
    const { ms, answer } = timeOnce(call);
    best.answer = answer;
    best.ms = Math.min(best.ms, ms);
    spent += ms;
  }
  return best;
}

/** The same rule, for a call that gives a promise. */
export async function timeAsync<Answer>(call: () => Promise<Answer>): Promise<Timed<Answer>> {
  const best = { ms: Infinity, answer: await call() };
  for (let count = 0, spent = 0; isWanted(count, spent); count++) {
    const began = performance.now();
    best.answer = await call();
    best.ms = Math.min(best.ms, performance.now() - began);
    spent += performance.now() - began;
  }
  return best;
}

function isWanted(count: number, spent: number): boolean {
  return (count < TIMING.repeats || spent < TIMING.leastMs) && spent < TIMING.mostMs;
}
