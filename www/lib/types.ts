/** A typed array of ordinary numbers. */
export type NumberArray =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray;

/** Rows in one array, one after another. This is the fastest form to read. */
export interface FlatRows {
  values: NumberArray | readonly number[];
  columnCount: number;
}

/** An array of rows, a single column, or flat rows. */
export type Rows = readonly (readonly number[] | NumberArray)[] | readonly number[] | NumberArray | FlatRows;

export type Family = "gaussian" | "bernoulli";

export type Covariance = "full" | "tied" | "diag" | "spherical";

/** scikit-learn's layouts: K × D × D if full, D × D if tied, K × D if diagonal, K if spherical. */
export type Covariances = number[][][] | number[][] | number[];

/** Starting parameters, in the data's units. */
export interface Start {
  /** Equal if left out. */
  weights?: readonly number[] | undefined;
  means: readonly (readonly number[])[];
  /** Gaussians only. The covariance of all the data if left out. */
  covariances?: Covariances | undefined;
}

/** A mixture's own numbers, in the layouts of a `Mixture`. Gaussians need `covariances`. */
export interface MixtureParameters extends Start, Pick<FitOptions, "family" | "covariance"> {
  /** If given, it must be the number of means. */
  k?: number | undefined;
  /** Gaussian columns that count in no score. Their covariances may be 0. */
  ignoredColumns?: readonly number[] | undefined;
}

export interface KMeansOptions {
  /** The number of components. */
  k: number;
  /** Where runs start. The default is `"kmeans++"`. Given parameters are the only start. */
  init?: "kmeans++" | "random" | "book" | Start | undefined;
  /** Seeds every random choice. The default is 0. */
  seed?: number | undefined;
  /** How many starts to search from. The default is 10. With 1 there is no search, only one plain run. */
  starts?: number | undefined;
  /** The most iterations of one run. The default is 1000. */
  maxIterations?: number | undefined;
}

export interface FitOptions extends KMeansOptions {
  /** The default is `"gaussian"`. */
  family?: Family | undefined;
  /** The default is `"full"`. */
  covariance?: Covariance | undefined;
  /** A single run stops when the objective per row gains less; a search goes further. The default is 1e-6; 0 never stops early. */
  tolerance?: number | undefined;
  /** The eigenvalue floor in standard units (by default, from the rounding), or the pseudo-count for bits (0.1). 0 is textbook EM. */
  regularization?: number | undefined;
}

export interface Progress {
  /** The number of starts that are finished. */
  start: number;
  /** The number of starts in all. */
  starts: number;
  /** The number of iterations that the current run has taken. */
  iteration: number;
}

export interface FitAsyncOptions extends FitOptions {
  /** Called after each slice of work, about every 8 ms, and at least once. */
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborting it stops the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface SelectOptions extends Omit<FitOptions, "k" | "covariance"> {
  k: number | readonly number[];
  covariance?: Covariance | readonly Covariance[] | undefined;
}

/** A reason to look twice at a fit. */
export interface Warning {
  code: "empty" | "collapsed" | "rounded" | "far-value" | "not-converged";
  /** The indexes of what it is about, where there are any. */
  component?: number;
  row?: number;
  column?: number;
  /** The value in that column that is the cause. */
  value?: number;
  message: string;
}

/** The saved form of a mixture. */
export interface MixtureJSON {
  format: "mixscope";
  version: number;
  family: Family;
  covariance?: Covariance;
  weights: number[];
  means: number[][];
  covariances?: Covariances;
  precisionsCholesky?: Covariances;
  ignoredColumns: number[];
  rowCount: number;
  logLikelihood: number;
  objective: number;
  iterations: number;
  converged: boolean;
  warnings: Warning[];
  /** The `rounded` and `far-value` warnings, if there are any. */
  dataWarnings?: Warning[];
}

/** Step 0 is the start, odd steps follow an E step, and even steps follow an M step. */
export type Phase = "start" | "E" | "M";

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

export interface KMeans {
  centers: number[][];
  /** The nearest centre to each row. */
  labels: number[];
  /** The sum of the rows' squared distances from their centres. */
  inertia: number;
  iterations: number;
  converged: boolean;
}

/** How to read a table. Whatever is left out is worked out from the text. */
export interface ReadOptions {
  /** Names, or indexes from 0. The default is the columns of numbers, without a running row number. */
  columns?: readonly (string | number)[] | undefined;
  /** `" "` stands for any run of spaces and tabs. */
  separator?: "," | ";" | "\t" | "|" | " " | undefined;
  decimal?: "." | "," | undefined;
  /** Whether a line of column names stands above the rows. */
  header?: boolean | undefined;
  /** The number of lines to pass over at the top. */
  skip?: number | undefined;
}

export interface ReadTable {
  /** The names of the chosen columns. */
  columns: string[];
  /** The rows that have a number in each of them. */
  rows: number[][];
  /** The columns of text and of dates, with one value for each of `rows`. */
  textColumns: { name: string; values: string[] }[];
  /** The line that each of `rows` begins on, counted from 1. */
  lines: number[];
  /** What was decided, skipped or left out, in sentences. */
  notes: string[];
}
