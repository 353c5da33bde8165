/** The API's types. Those that the core reads or writes are declared there, in Rust. */

import type { Covariances, Phase, Progress, SelectOptions, TextColumn } from "../generated/library/types.js";

export type { FlatRows, NumberArray, Rows } from "../bridge/rows.ts";
export type {
  Covariance,
  Covariances,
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
  TableColumn,
  TableOptions,
  Warning,
} from "../generated/library/types.js";

export interface AsyncOptions {
  /** Called after each slice of work, about every 8 ms, and at least once. */
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborting it stops the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface SelectAsyncOptions extends SelectOptions, AsyncOptions {}

/** A run after one half-step. */
export interface Snapshot {
  step: number;
  phase: Phase;
  /** The number of M steps so far. */
  iteration: number;
  weights: number[];
  means: number[][];
  covariances: Covariances | undefined;
  /** Of these very parameters, so an E step does not change it. */
  logLikelihood: number;
  /** What EM raises: the log-likelihood, plus the smoothing term for bits. */
  objective: number;
  /** From the latest E step, K shares for each row. There are none at step 0. */
  responsibilities: number[][] | undefined;
}

export interface ReadTable {
  /** The names of the chosen columns. */
  columns: string[];
  /** The rows that have a number in each of them. */
  rows: number[][];
  /** The columns of text and of dates, with one value for each of `rows`. */
  textColumns: TextColumn[];
  /** The line that each of `rows` begins on, counted from 1. */
  lines: number[];
  /** What was decided, skipped or left out, in sentences. */
  notes: string[];
}
