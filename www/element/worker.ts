/** The figures' worker. */

import { figures } from "./module.ts";
import { FigureWork, TableWork } from "./work.ts";

figures.serve([FigureWork, TableWork]);
