/** What passes between the workbench's page and its table in the worker. */

import type { Covariance, Family, ReadOptions } from "../../lib/types.ts";

export type Kind = "number" | "index" | "text" | "date" | "empty";

/** Columns are named by their index in the table. `src/figure/workbench/plan.rs` documents each field. */
export interface Plan {
  columns: number[];
  family: Family | null;
  threshold: number | null;
  labels: number | null;
  pair: [number, number] | null;
}

export interface Overview {
  /** How the text was read, whether that was asked for or worked out. */
  separator: string;
  decimal: string;
  header: boolean;
  columns: [name: string, kind: Kind][];
  /** The first few. */
  rows: { line: number; isKept: boolean; cells: (number | string)[] }[];
  /** All rows, and those that are complete in the chosen columns. */
  rowCount: number;
  keptCount: number;
  notes: string[];
  plan: Plan;
  /** Whether a saved model stands in for a fit. */
  isScoring: boolean;
}

/** How far BIC's comparison has come. */
export interface Standing {
  /** The models that are fitted, and those to fit in all. */
  done: number;
  total: number;
  /** The rows that it uses, and the largest K that it tries. */
  rowCount: number;
  mostComponents: number;
  /** Best first. */
  ranking: [k: number, covariance: Covariance, score: number][];
}

/** A file or some pasted text, with the user's corrections to its reading. */
export interface Source {
  name: string;
  blob: Blob;
  encoding?: string | undefined;
  reading: ReadOptions;
}
