/** What the templates see of an element, and what a figure's definition supplies. */

import type { Task } from "../lib/engine.ts";
import type { Example, FigureData } from "../lib/figure.ts";
import type { Covariances, Phase } from "../lib/types.ts";
import type { MixScope } from "./mix-scope.ts";
import type { Changes, Overrides, Settings } from "./settings.ts";

/** The numbers behind the picture. Some figures add their own. */
export interface FigureSnapshot {
  step: number;
  /** The last step so far, and whether the run has ended there. */
  lastStep: number;
  ended: boolean;
  phase: Phase;
  iteration: number;
  rowCount: number;
  weights: number[];
  means: number[][];
  covariances?: Covariances;
  logLikelihood: number;
  objective: number;
  [fact: string]: unknown;
}

export interface View {
  element: MixScope;
  settings: Settings;
  snapshot: FigureSnapshot | undefined;
  example: Example | null | undefined;
  dark: boolean;
  /** Whether the points are the author's own, and not a built-in set. */
  hasOwnRows: boolean;
  /** Applies a reader's change. A new run begins again, unless it should be seen as it ends. */
  change(changes: Changes, then?: "restart" | "stay"): void;
  /** For a figure with state of its own: renders its controls again, or also loads its data again. */
  render(): void;
  reload(): void;
}

export type Control = (view: View) => unknown;

export interface Figure {
  settings: Overrides;
  /** The names of its panels, and of those that are hidden unless asked for. */
  panels: string[];
  extraPanels?: string[];
  /** The panels and the controls that it keeps on a slide, if not all panels and no controls. */
  slide?: { panels?: string[]; controls?: string[] };
  /** Its controls, by the names that the `controls` attribute uses. */
  controls: Record<string, Control>;
  /** What its steps are, if it has any. */
  steps?: "half-steps" | "images";
  formulas?: Control;
  /** What to load for it: the element's points, or some digits. */
  needs?(settings: Settings): "points" | { digits: number[]; count: number } | undefined;
  /** A figure from the second script loads its own data, runs in that script's worker, and has parts of its own. */
  own?: {
    load(view: View): Promise<FigureData>;
    Task: typeof Task;
    styles: CSSStyleSheet;
    above: Control;
    below: Control;
  };
}
