/** The API's types. Those that the core reads or writes are declared there, in Rust. */

import type {
  Cell,
  Covariances,
  Families,
  Family,
  Phase,
  Progress,
  SelectOptions,
  TextColumn,
} from "../generated/library/types.js";

export type { FlatRows, NumberArray, Rows } from "../bridge/rows.ts";
export type {
  Cell,
  ChoiceOptions,
  Covariance,
  Covariances,
  Families,
  Family,
  FitOptions,
  KMeans,
  KMeansOptions,
  Message,
  MixtureJSON,
  MixtureParameters,
  Phase,
  Progress,
  ReadOptions,
  SampleOptions,
  SelectOptions,
  Start,
  Structure,
  TableColumn,
  TableOptions,
  Warning,
} from "../generated/library/types.js";

export interface OfFamily<F extends Families> {
  family?: F | undefined;
}

/** What a mixture of this family puts in a cell. */
export type CellOf<F> = [F] extends ["categorical" | readonly Family[]] ? Cell : number;

/** The parameters that only some families have. In a list of families, each covers only the columns of its own. */
export interface OwnParameters {
  covariances: Covariances | undefined;
  /** Those of each categorical column. */
  categories?: Cell[][] | undefined;
  /** For each component and categorical column, the chance of each category. */
  probabilities?: number[][][] | undefined;
  /** Of each Student component. */
  degreesOfFreedom?: number[] | undefined;
}

/** The columns of one family in a list, or one Student column. */
export interface Part extends OwnParameters {
  family: Family;
  columns: number[];
}

export interface Parameters extends OwnParameters {
  weights: number[];
  means: number[][];
  parts?: Part[] | undefined;
}

export interface AsyncOptions {
  /** Called after each slice of work, about every 8 ms, and at least once. */
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborting it stops the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** The most threads to use. By default there is one for each core, up to 8. The result does not depend on it. */
  threads?: number | undefined;
}

export interface SelectAsyncOptions extends SelectOptions, AsyncOptions {}

/** A run after one half-step. */
export interface Snapshot extends Parameters {
  step: number;
  phase: Phase;
  /** The number of M steps so far. */
  iteration: number;
  /** Of these very parameters, so an E step does not change it. */
  logLikelihood: number;
  /** What EM raises: the log-likelihood, plus the smoothing term for bits and categories. */
  objective: number;
  /** From the latest E step, K shares for each row. There are none at step 0. */
  responsibilities: number[][] | undefined;
}

export interface ReadTable<C extends Cell = number> {
  /** The names of the chosen columns. */
  columns: string[];
  /** The rows that are kept. A gap is NaN. */
  rows: C[][];
  /** The columns of text and of dates, with one value for each of `rows`. */
  textColumns: TextColumn[];
  /** The line that each of `rows` begins on, counted from 1. */
  lines: number[];
  /** What was decided, skipped or left out, in sentences. */
  notes: string[];
}
