/** The second script, which the first loads on demand: the API, exports, the embed builder and the workbench. */

import { PROVIDED, shared } from "../bridge/provided.ts";
import type { Extra, Lent } from "../element/extra.ts";
import { library } from "../lib/module.ts";
import * as api from "../lib/public.ts";
import { openDialog } from "./dialog.ts";
import { exportFigure } from "./export.ts";
import { first } from "./first.ts";
import { search } from "./search.ts";
import { workbench } from "./workbench/index.ts";

function provide(lent: Lent): Extra {
  Object.assign(first, lent);
  return { api: () => library.start().then(() => api), exportFigure, openDialog, search, workbench };
}

shared(PROVIDED)["mixscope-extra.js"] = provide;
