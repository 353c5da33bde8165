/** A workbench's table and its latest fit. This runs in the worker, and uses only the library's public names. */

import { type ProxyMarked, proxy, type Remote, releaseProxy } from "comlink";
import { Served } from "../../../bridge/task.ts";
import {
  type FitAsyncOptions,
  type FitOptions,
  type FlatRows,
  fitAsync,
  MixscopeError,
  type Mixture,
  openTable,
  type Table,
  type TableOptions,
} from "../../../lib/public.ts";
import { text } from "../text.ts";
import { type Comparison, compare } from "./comparison.ts";
import { type Dataset, datasetOf, firstDataset, type Rows } from "./dataset.ts";
import { type History, Outcome } from "./outcome.ts";
import { type Plan, rowsKey } from "./plan.ts";
import { python } from "./python.ts";
import * as saved from "./saved.ts";

export type Contents = { bytes: ArrayBuffer; encoding: string; reading: TableOptions } | { rows: FlatRows };

export interface Overview extends Pick<Table, "separator" | "decimal" | "header" | "columns" | "rowCount" | "notes"> {
  firstRows: (Table["firstRows"][number] & { isKept: boolean })[];
  /** The rows that are complete in the chosen columns. */
  keptCount: number;
  plan: Plan;
  /** Whether a saved model stands in for a fit. */
  isScoring: boolean;
}

/** Told the share of long work that is done, it says whether to go on. */
export type Watcher = (share: number) => boolean;

export class Session extends Served {
  static readonly id = "session";
  readonly #table: Table;
  #data: Dataset;
  /** The latest run with its options, or a saved model. Looking at other columns does not fit again. */
  #fit: (History & { options?: string }) | undefined;

  constructor(contents: Contents) {
    super();
    this.#table =
      "rows" in contents
        ? openTable(contents.rows)
        : openTable(new TextDecoder(contents.encoding).decode(contents.bytes), contents.reading);
    try {
      this.#data = firstDataset(this.#table);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  overview(): Overview {
    const [{ separator, decimal, header, columns, rowCount, firstRows, notes }, data] = [this.#table, this.#data];
    return {
      ...{ separator, decimal, header, columns, rowCount },
      firstRows: firstRows.map((row, at) => ({ ...row, isKept: data.rows.slice(0, at + 1).includes(at) })),
      notes: [...notes, ...data.notes],
      keptCount: data.rows.length,
      plan: data.plan,
      isScoring: this.#fit?.isRun === false,
    };
  }

  /** A plan that is refused changes nothing. */
  follow(plan: Plan): void {
    const data = datasetOf(this.#table, plan);
    if (rowsKey(data.plan) !== rowsKey(this.#data.plan)) this.#fit = undefined;
    this.#data = data;
  }

  /** Scores the rows with a saved model, in place of fitting one. A model that is refused changes nothing. */
  useModel(json: string): void {
    const [mixture, plan] = saved.open(json, this.#table, this.#data.plan);
    this.follow(plan);
    this.#fit = { mixtures: [mixture], isRun: false };
  }

  forgetModel(): void {
    if (!this.#fit?.isRun) this.#fit = undefined;
  }

  /** The saved model, or the whole run for these options. */
  fit(given: FitOptions, watcher: Watcher): Promise<Outcome & ProxyMarked> {
    const [data, known, options] = [this.#data, this.#fit, JSON.stringify(given)];
    return this.#watched(given, watcher, async (all) => {
      if (known && (known.options ?? options) === options) return proxy(new Outcome(data, known));
      const history: History = { mixtures: [], isRun: true };
      await fitAsync(data, { ...all, onIteration: (mixture) => history.mixtures.push(mixture) }).catch(
        (error: MixscopeError) => {
          if (error.code !== "collapsed" || history.mixtures.length === 0) throw error;
          history.failure = error.message;
        },
      );
      if (rowsKey(data.plan) === rowsKey(this.#data.plan) && this.#fit === known) this.#fit = { ...history, options };
      return proxy(new Outcome(data, history));
    });
  }

  compare(given: FitOptions, watcher: Watcher): Promise<Comparison> {
    const data = this.#data;
    return this.#watched(given, watcher, (all) => compare(data, all));
  }

  /** The rows that are being fitted. */
  rows(): Rows {
    return { values: this.#data.values, columnCount: this.#data.columnCount };
  }

  /** Every row of the table, with its cluster and its responsibilities. */
  csv(): Blob {
    const [mixture, data] = [this.#result(), this.#data];
    const names = ["cluster", ...mixture.weights.map((_, k) => `responsibility_${k + 1}`)];
    const [clusters, values] = [mixture.predict(data), new Float64Array(data.rows.length * names.length)];
    for (const [row, shares] of mixture.predictProba(data).entries()) {
      values[row * names.length] = (clusters[row] as number) + 1;
      values.set(shares, row * names.length + 1);
    }
    return data.toCSV(names, { values, columnCount: names.length });
  }

  json(): string {
    return saved.save(this.#result(), this.#table, this.#data);
  }

  python(): string {
    return python(
      this.#result(),
      this.#data.columns.map(({ name }) => name),
    );
  }

  free(): void {
    this.#table.close();
  }

  /** The mixture at the end of the run, whichever step is on show. */
  #result(): Mixture {
    const mixture = this.#fit?.mixtures.at(-1);
    if (!mixture) throw new MixscopeError("bad-rows", text.noFit);
    return mixture;
  }

  /** Does some work with the table's family, for as long as the watcher wants it. */
  async #watched<T>(given: FitOptions, watcher: Watcher, work: (options: FitAsyncOptions) => Promise<T>): Promise<T> {
    const [stop, family] = [new AbortController(), this.#data.plan.family ?? undefined];
    const onProgress: FitAsyncOptions["onProgress"] = async ({ start, starts }) =>
      (await watcher(start / starts)) || stop.abort(new MixscopeError("load-failed", text.cancelled));
    try {
      const covariance = family === "gaussian" ? given.covariance : undefined;
      return await work({ ...given, family, covariance, onProgress, signal: stop.signal });
    } finally {
      (watcher as Partial<Remote<Watcher>>)[releaseProxy]?.();
    }
  }
}
