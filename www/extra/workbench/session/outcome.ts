/** A finished run, or a saved model on new rows, as the plain numbers that are drawn of it. */

import { Served } from "../../../bridge/task.ts";
import type { Facts } from "../../../element/view.ts";
import type { TableData } from "../../../element/work.ts";
import type { Drawing } from "../../../generated/figures/types.js";
import type { Mixture } from "../../../lib/public.ts";
import { type Dataset, type Rows, sampleOf } from "./dataset.ts";
import { isSquare } from "./plan.ts";

/** More points add nothing to a picture, and would slow every step of it. */
const MOST_POINTS = 50_000;
const MOST_MATRIX_POINTS = 8_000;
/** A wider matrix has cells too small to read. */
const MOST_MATRIX_COLUMNS = 4;

export interface History {
  /** The start, and then the result of each M step. A saved model is the only one, and has no run. */
  mixtures: Mixture[];
  isRun: boolean;
  /** Why the run ended early, if it did. It still has the E step before the M step that failed. */
  failure?: string;
}

export interface Moment extends Pick<Mixture, "warnings" | "ignoredColumns"> {
  /** From the latest E step: K shares for each point that is drawn, and the cluster of every row if that is needed. */
  shares: Float64Array;
  clusters: Uint32Array;
  facts: Facts;
}

export class Outcome extends Served {
  readonly #data: Dataset;
  readonly #history: History;
  readonly #drawing: Drawing;
  /** The rows that are drawn. */
  readonly #sample: Rows;

  constructor(data: Dataset, history: History) {
    super();
    const { plan, columnCount } = data;
    this.#data = data;
    this.#history = history;
    if (plan.family === "bernoulli") this.#drawing = isSquare(columnCount) ? "images" : "chances";
    else this.#drawing = columnCount > 2 && !plan.pair ? "matrix" : "plane";
    this.#sample = sampleOf(data, plan.family === "bernoulli" ? 0 : columnCount > 2 ? MOST_MATRIX_POINTS : MOST_POINTS);
  }

  /** What the figures module needs at every step. */
  describe(): TableData & { failure: string | undefined } {
    const [data, drawing, drawn] = [this.#data, this.#drawing, this.#drawnColumns()];
    const { mixtures, isRun, failure } = this.#history;
    const iterations = mixtures.map((mixture) => {
      const { weights, logLikelihood, objective, iterations } = mixture;
      const square = (k: number): number[] => drawn.flatMap((i) => drawn.map((j) => covarianceOf(mixture, k, i, j)));
      const means = mixture.means.map((mean) => drawn.map((at) => mean[at] as number));
      const covariances = mixture.covariances ? weights.map((_, k) => square(k)) : [];
      return { weights, means, covariances, logLikelihood, objective, iterations };
    });
    const names = drawn.map((at) => data.columns[at]?.name ?? "");
    const counts = { rowCount: data.rows.length, columnCount: data.columnCount };
    const run = { drawing, names, ...counts, labelNames: data.labels.names, iterations, isRun };
    const rows =
      drawing === "images" ? { values: data.values, columnCount: data.columnCount } : columnsOf(this.#sample, drawn);
    return { run, rows, labels: data.labels.indexes, failure };
  }

  at(step: number): Moment {
    const [data, { mixtures, isRun }] = [this.#data, this.#history];
    const mixture = mixtures[step >> 1] as Mixture;
    const scorer = isRun ? mixtures[(step - 1) >> 1] : mixture;
    const { weights, means, covariances, objective, iterations: iteration, warnings, ignoredColumns } = mixture;
    // A saved model's own figures are for the rows that it was fitted to.
    const fit = isRun
      ? { logLikelihood: mixture.logLikelihood, objective }
      : { logLikelihood: mixture.scoreSamples(data).reduce((sum, score) => sum + score) };
    const deviations =
      covariances && means.map((mean, k) => mean.map((_, at) => Math.sqrt(covarianceOf(mixture, k, at, at))));
    const needsClusters = this.#drawing === "images" || data.labels.names.length > 0;
    return {
      shares: flat(scorer && this.#sample.values.length > 0 ? scorer.predictProba(this.#sample) : []),
      clusters: new Uint32Array(scorer && needsClusters ? scorer.predict(data) : []),
      facts: { weights, means, covariances, ...fit, iteration, rowCount: data.rows.length, deviations },
      warnings,
      ignoredColumns,
    };
  }

  free(): void {}

  /** By their places among the chosen columns. */
  #drawnColumns(): number[] {
    const { plan, columns } = this.#data;
    if (plan.pair && this.#drawing === "plane") return [...new Set(plan.pair)].map((at) => plan.columns.indexOf(at));
    if (this.#drawing !== "matrix") return [...columns.keys()];
    // A constant column has nothing to show, so it is the first to give up its place.
    const isConstant = (at: number): number => Number(columns[at]?.range[0] === columns[at]?.range[1]);
    return [...columns.keys()].sort((a, b) => isConstant(a) - isConstant(b)).slice(0, MOST_MATRIX_COLUMNS);
  }
}

/** Many times faster than an array's own `flat`. */
function flat(rows: number[][]): Float64Array {
  const length = rows[0]?.length ?? 0;
  const values = new Float64Array(rows.length * length);
  for (let row = 0; row < rows.length; row++) values.set(rows[row] as number[], row * length);
  return values;
}

function columnsOf({ values, columnCount }: Rows, columns: number[]): Rows {
  const cell = (_: number, at: number): number =>
    values[Math.floor(at / columns.length) * columnCount + (columns[at % columns.length] as number)] as number;
  return {
    values: new Float64Array((values.length / columnCount) * columns.length).map(cell),
    columnCount: columns.length,
  };
}

/** Entry i, j of component k's covariance, whatever its layout. */
function covarianceOf({ covariance, covariances, ignoredColumns }: Mixture, k: number, i: number, j: number): number {
  const isZero = (covariance === "diag" || covariance === "spherical") && (i !== j || ignoredColumns.includes(i));
  const paths: Record<string, number[]> = { tied: [i, j], diag: [k, i], spherical: [k] };
  const path = paths[covariance ?? "full"] ?? [k, i, j];
  return isZero ? 0 : (path.reduce((part: unknown, at) => (part as unknown[])[at], covariances) as number);
}
