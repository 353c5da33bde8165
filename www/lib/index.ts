/** The npm package. It is ready once imported. */

import { library } from "./module.ts";

export * from "./public.ts";

await library.start();
