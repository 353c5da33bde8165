/** What passes between a figure's element and its work in the core. `src/figure/mod.rs` documents each. */

import type { FlatRows } from "./types.ts";

/** Settings by name: text, or a list of numbers. */
export type Entries = [string, string | number[]][];

export interface FigureData {
  rows?: FlatRows;
  names?: string[];
  /** Packed MNIST records. */
  digits?: Uint8Array;
  /** In place of all these, the id of a workbench's table, which is already in the worker. */
  bench?: number;
}

export interface Status {
  lastStep: number | null;
  ended: boolean;
}

export type Pair = [number, number];

export interface Gesture {
  name: string;
  index: number;
  at: Pair;
  unit: Pair;
  first: boolean;
}

export interface Target {
  grip: { kind: "button" | "handle" | "pick" | "hover" | "brush"; name: string; index: number; label: string };
  rect: { x: number; y: number; width: number; height: number };
  scale: { origin: Pair; unit: Pair };
}

export interface Example {
  x: string;
  lead: number;
  terms: [weight: string, density: string, product: string, share: string][];
  total: string;
  update: [count: string, mean: string] | null;
}

export interface Shown {
  facts: [string, unknown][];
  summary: string;
  trouble: string;
  example: Example | null;
}
