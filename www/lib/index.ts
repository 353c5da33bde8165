/** The npm package. It is ready once imported. */

import { binary } from "./core.ts";

export * from "./public.ts";

await binary;
