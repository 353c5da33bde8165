/** A workbench's table and its latest fit. This runs in the worker, and uses only the library's public names. */

import { type ProxyMarked, proxy, type Remote, releaseProxy } from "comlink";
import { Served } from "../../../bridge/task.ts";
import { type Catalogue, Language } from "../../../bridge/text.ts";
import type { Message } from "../../../generated/library/types.js";
import {
  type Cell,
  type Families,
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
import { messages, type Name, textIn } from "../text.ts";
import { type Comparison, compare } from "./comparison.ts";
import { type Dataset, datasetOf } from "./dataset.ts";
import { guessed } from "./guess.ts";
import { type History, Outcome } from "./outcome.ts";
import { hasCovariance, type Kind, type Plan, placesOf, rowsKey } from "./plan.ts";
import { python } from "./python.ts";
import { type Extras, rowsFile } from "./rows-file.ts";
import * as saved from "./saved.ts";
import { titled, titlesOf, withTitle } from "./titles.ts";

/** `isPlain` is for a program's numbers, whose kinds are not guessed. */
export type Contents = { isPlain: boolean } & (
  | { bytes: ArrayBuffer; encoding: string; reading: TableOptions }
  | { rows: FlatRows }
);

export interface Overview extends Pick<Table, "separator" | "decimal" | "header" | "columns" | "rowCount"> {
  firstRows: (Table["firstRows"][number] & { isKept: boolean })[];
  /** What to call each column. */
  titles: Name[];
  notes: Message[];
  strangers: Message[];
  /** The rows that are fitted, and the gaps in them. */
  keptCount: number;
  gapCount: number;
  plan: Plan;
  family: Families;
  /** Whether a saved model stands in for a fit. */
  isScoring: boolean;
}

/** What the attribute `table` holds, as JSON. */
export interface Inline {
  columns: string[];
  rows: (Cell | null)[][];
  kinds?: Kind[];
  outliers?: boolean;
}

/** Told the share of long work that is done, it says whether to go on. */
export type Watcher = (share: number) => boolean;

function decoded(bytes: ArrayBuffer, encoding: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new MixscopeError("bad-option", messages.notDecoded);
  }
}

export class Session extends Served {
  static readonly id = "session";
  readonly #table: Table;
  #data: Dataset;
  /** The latest run that ended, and what it was of. It stays until another has, so going back to it takes no time. */
  #run: (History & { key: string; options: string }) | undefined;
  #scoring: saved.Scoring | undefined;

  constructor(contents: Contents) {
    super();
    this.#table =
      "rows" in contents
        ? openTable(contents.rows)
        : openTable(decoded(contents.bytes, contents.encoding), contents.reading);
    try {
      this.#data = datasetOf(this.#table, guessed(this.#table, contents.isPlain));
    } catch (error) {
      this.free();
      throw error;
    }
  }

  overview(): Overview {
    const [{ separator, decimal, header, columns, rowCount, firstRows, notes }, data] = [this.#table, this.#data];
    // The preview shows which columns are ignored, but not that some numbers were taken for row numbers.
    const news = [...notes, ...data.notes].filter(({ key }) => !/aside_(?!index)/.test(key));
    return {
      ...{ separator, decimal, header, columns, rowCount },
      firstRows: firstRows.map((row, at) => ({ ...row, isKept: data.rows.slice(0, at + 1).includes(at) })),
      titles: titlesOf(this.#table),
      notes: [...news.map((note) => titled(note, this.#table)), ...(this.#scoring?.notes ?? [])],
      strangers: data.strangers,
      keptCount: data.rows.length,
      gapCount: data.gapCount,
      plan: data.plan,
      family: data.family,
      isScoring: this.#scoring !== undefined,
    };
  }

  /** A plan that is refused changes nothing. One with other rows is no longer the saved model's. */
  follow(plan: Plan): void {
    const isSame = rowsKey(plan) === rowsKey(this.#data.plan);
    this.#data = datasetOf(
      this.#table,
      isSame ? plan : { ...plan, order: undefined },
      isSame ? this.#scoring?.mixture : undefined,
    );
    if (!isSame) this.#scoring = undefined;
  }

  /** Scores the rows with a saved model, in place of fitting one. A model that is refused changes nothing. */
  useModel(json: string): void {
    const scoring = saved.open(json, this.#table, this.#data.plan);
    this.#data = datasetOf(this.#table, scoring.plan, scoring.mixture);
    this.#scoring = scoring;
  }

  forgetModel(): void {
    this.follow({ ...this.#data.plan, order: undefined });
  }

  /** The saved model, or the whole run for these options. */
  fit(given: FitOptions, catalogue: Catalogue, watcher: Watcher): Promise<Outcome & ProxyMarked> {
    const [data, scoring, known, options] = [this.#data, this.#scoring, this.#run, JSON.stringify(given)];
    const key = rowsKey(data.plan);
    const outcome = (history: History): Outcome & ProxyMarked =>
      proxy(new Outcome(data, history, new Language(catalogue)));
    return this.#watched(given, watcher, async (all) => {
      if (scoring) return outcome({ mixtures: [scoring.mixture], isRun: false });
      if (known?.key === key && known.options === options) return outcome(known);
      const history: History = { mixtures: [], isRun: true };
      await fitAsync(data, { ...all, onIteration: (mixture) => history.mixtures.push(mixture) }).catch(
        (error: MixscopeError) => {
          if (error.code !== "collapsed" || history.mixtures.length === 0) throw error;
          history.failure = error.words ?? error.message;
        },
      );
      this.#run = { ...history, key, options };
      return outcome(history);
    });
  }

  compare(given: FitOptions, watcher: Watcher): Promise<Comparison> {
    const data = this.#data;
    return this.#watched(given, watcher, (all) => compare(data, all));
  }

  /** What is being fitted, and none of the table's other columns. */
  inline(): Inline {
    const { values, columnCount, columns, kinds, rows, rowWeights, plan } = this.#data;
    const weights = placesOf(plan.kinds, "weight");
    const row = (at: number): Cell[] => [
      ...values.slice(at * columnCount, (at + 1) * columnCount),
      ...(rowWeights?.slice(at, at + 1) ?? []),
    ];
    return {
      columns: [...columns, ...weights.map((at) => this.#table.columns[at])].map((column) => column?.name ?? ""),
      kinds: [...kinds, ...weights.map((): Kind => "weight")],
      ...(plan.outliers && { outliers: true }),
      rows: rows.map((_, at) => row(at)),
    };
  }

  csv(extras: Extras): Blob {
    return rowsFile(this.#table, this.#data, this.#result(), extras);
  }

  json(): string {
    return saved.save(this.#result(), this.#table, this.#data);
  }

  python(catalogue: Catalogue): string {
    return python(textIn(new Language(catalogue)), this.#result(), this.#data);
  }

  free(): void {
    this.#table.close();
  }

  /** The mixture at the end of the run, whichever step is on show. */
  #result(): Mixture<Cell> {
    const run = this.#run?.key === rowsKey(this.#data.plan) ? this.#run : undefined;
    const mixture = this.#scoring?.mixture ?? run?.mixtures.at(-1);
    if (!mixture) throw new MixscopeError("bad-rows", messages.noFit);
    return mixture;
  }

  /** Does some work with the table's families, for as long as the watcher wants it. */
  async #watched<T>(given: FitOptions, watcher: Watcher, work: (options: FitAsyncOptions) => Promise<T>): Promise<T> {
    const [stop, { family, gapCount, rowWeights, titles }] = [new AbortController(), this.#data];
    const onProgress: FitAsyncOptions["onProgress"] = async ({ start, starts }) =>
      (await watcher(start / starts)) || stop.abort(new MixscopeError("load-failed", messages.cancelled));
    try {
      const covariance = hasCovariance(family) ? given.covariance : undefined;
      const allowMissing = gapCount > 0;
      return await work({ ...given, family, covariance, allowMissing, rowWeights, onProgress, signal: stop.signal });
    } catch (error) {
      if (!(error instanceof MixscopeError && error.words)) throw error;
      throw new MixscopeError(error.code, withTitle(error.words, titles));
    } finally {
      (watcher as Partial<Remote<Watcher>>)[releaseProxy]?.();
    }
  }
}
