/** The npm package. It is ready once imported. */

import { startCore } from "./core.ts";

export * from "./public.ts";

await startCore();
