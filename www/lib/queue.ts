/** Lets background fits wait for one another, so that together they stay inside WebAssembly's memory. */

/** In bytes. One fit may need more, but counts as a little less, so that small ones never wait for it. */
export const ROOM = 1.2e9;
const MOST_CLAIMED = 0.95 * ROOM;

let claimed = 0;
const waiting = new Set<() => void>();

/** Does some work as soon as there is room for it. Aborting the signal ends the wait. */
export async function inTurn(bytes: number, signal: AbortSignal | undefined, work: () => Promise<void>): Promise<void> {
  const claim = Math.min(Math.ceil(bytes), MOST_CLAIMED);
  while (claimed + claim > ROOM) {
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        waiting.delete(wake);
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      waiting.add(wake);
      signal?.addEventListener("abort", wake);
    });
    signal?.throwIfAborted();
  }
  claimed += claim;
  try {
    await work();
  } finally {
    claimed -= claim;
    for (const wake of [...waiting]) wake();
  }
}
