/** The second script, which the first loads on demand: the API, exports, the embed builder and the workbench. */

import type { Extra } from "../element/extra.ts";
import type { Figure } from "../element/view.ts";
import { startCore } from "../lib/core.ts";
import * as api from "../lib/public.ts";
import { openDialog } from "./dialog.ts";
import { exportFigure } from "./export.ts";
import { workbench } from "./workbench/index.ts";

/** The figures that only this script has. */
const figures: Record<string, Figure> = { workbench };

const extra: Promise<Extra> = startCore().then(() => ({ api, exportFigure, openDialog, figures }));
// The first script reports this, if anything asks.
extra.catch(() => {});

Object.assign(globalThis, { [Symbol.for("mixscope-extra")]: extra });
