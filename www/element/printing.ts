/** A browser prints as soon as its `beforeprint` listeners and their promises have run. It waits for no worker. */

let printing = false;

export const isPrinting = (): boolean => printing;

for (const type of ["beforeprint", "afterprint"])
  addEventListener(type, () => (printing = type === "beforeprint"), { capture: true });
