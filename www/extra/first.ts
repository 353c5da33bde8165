import type { Lent } from "../element/extra.ts";

/** The first script fills this in before it uses anything of the second. */
export const first = {} as Lent;
