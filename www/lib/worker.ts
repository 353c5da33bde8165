/** The package's worker. */

import { Fitting } from "./fitting.ts";
import { library } from "./module.ts";

library.serve([Fitting]);
