/** The npm package. It is ready once imported, with no top-level `await`, which `require` and some bundlers refuse. */

import { gunzipSync } from "fflate/browser";
import { initSync } from "../generated/library/core.js";
import { library } from "./module.ts";

export * from "./public.ts";

library.startNow((gzipped) => initSync({ module: gunzipSync(gzipped) }));
