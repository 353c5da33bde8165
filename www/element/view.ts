/** What the templates see of an element, and what a figure's definition supplies. */

import type { Rows } from "../bridge/rows.ts";
import type { Language } from "../bridge/text.ts";
import type { Change, Example, Gesture, Status, Worksheet } from "../generated/figures/types.js";
import type { Facts, FigureSnapshot, Name } from "./public.ts";
import type { Changes, Settings } from "./settings.ts";
import type { Text } from "./text.ts";

/** One step of a run: its frame, for a `Stage`, and the same in numbers and in words. */
export interface Shown {
  frame: Uint8Array;
  facts: Facts;
  summary: string;
  trouble: string;
  example?: Example | undefined;
  worksheet?: Worksheet | undefined;
}

/** A figure's work, which lives in a worker until it is closed. */
export interface Run {
  /** Works for one slice. */
  advance(): Promise<Status>;
  show(step: number, settings: Settings): Promise<Shown>;
  act(gesture: Gesture, settings: Settings): Promise<Change[]>;
  close(): void;
}

export interface View {
  element: HTMLElement & { readonly rows: Rows | undefined };
  figure: Figure;
  settings: Settings;
  language: Language;
  /** The element's words in that language. */
  text: Text;
  snapshot: FigureSnapshot | undefined;
  example: Example | undefined;
  worksheet: Worksheet | undefined;
  dark: boolean;
  /** Whether the points are the author's own, and not a built-in set. */
  hasOwnRows: boolean;
  /** Applies a reader's change. A new run begins again, unless it should be seen as it ends. */
  change(changes: Changes, then?: "restart" | "stay"): void;
  /** For a figure with state of its own: renders its controls again, or also opens its run again. */
  render(): void;
  reload(): void;
}

export type Control = (view: View) => unknown;

export interface Figure {
  /** The names of its panels, and of those that are hidden unless asked for. */
  panels: string[];
  extraPanels?: string[];
  /** The panels and the controls that it keeps on a slide, if not all panels and no controls. */
  slide?: { panels?: string[]; controls?: string[] };
  /** The panels that a new embed or a filled box has, if not those of a slide. */
  compact?: string[];
  /** Its controls, by the names that the `controls` attribute uses. */
  controls: Record<string, Control>;
  /** Those of them that stand under the picture, because their panels are its last. */
  under?: string[];
  /** Whether its handles go mostly sideways, so that a finger's swipe up or down from one can scroll the page. */
  sideways?: boolean;
  /** What its steps are, if it has any. */
  steps?: "half-steps" | "images";
  formulas?: Control;
  /** What stands above its controls and below its picture, except on a slide, and the styles for that. */
  above?: Control;
  below?: Control;
  styles?: CSSStyleSheet;
  /** Its settings that cannot change the fit that the others describe. */
  idle?(settings: Settings): Name[];
  /** What to load for it: the element's points, or some digits. */
  needs?(settings: Settings): "points" | { digits: number[]; count: number } | undefined;
  /** The default is the figure of its name in `src/figures/lesson`. */
  open?(view: View): Promise<Run>;
}
