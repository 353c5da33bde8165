/** The second script's worker. */

import { Fitting } from "../lib/fitting.ts";
import { library } from "../lib/module.ts";
import { Session } from "./workbench/session/session.ts";

library.serve([Fitting, Session]);
