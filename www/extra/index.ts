/** The second script, which the first loads on demand: the API, exports and the workbench. */

import { binary } from "../lib/core.ts";
import * as api from "../lib/public.ts";

const extra = binary.then(() => ({ api }));
extra.catch(() => {});

export type Extra = Awaited<typeof extra>;

Object.assign(globalThis, { [Symbol.for("mixscope-extra")]: extra });
