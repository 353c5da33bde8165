/** One workbench's table, and everything that the user can do to it. */

import { proxy } from "comlink";
import { MixscopeError } from "../../bridge/error.ts";
import type { FlatRows } from "../../bridge/rows.ts";
import type { Settings } from "../../element/settings.ts";
import type { Run, View } from "../../element/view.ts";
import type { FitOptions } from "../../lib/public.ts";
import { givenBy, givenTable } from "./given.ts";
import { rows } from "./naming.ts";
import { runOf } from "./picture.ts";
import { checkSize, RemoteTable, type Source } from "./remote.ts";
import type { Comparison } from "./session/comparison.ts";
import type { Outcome } from "./session/outcome.ts";
import { type Plan, rowsKey } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import { text } from "./text.ts";

/** Work that ends sooner shows no progress bar, which would only flicker. */
const QUIET_MILLISECONDS = 250;

/** In pixels. On anything narrower a matrix of pairs becomes a long column, so one pair is shown first. */
const LEAST_MATRIX_WIDTH = 520;

/** Long work that can be cancelled. Without a share, its length is unknown. */
export interface Work {
  label: string;
  share?: number;
  isCancelled: boolean;
}

/** Why the latest action failed, and the file if another reading of it might succeed. */
export interface Problem {
  message: string;
  code?: string;
  source?: Source;
}

function optionsOf({ values }: Settings): FitOptions {
  const { k, seed, init, covariance, starts, iterations: maxIterations, tolerance, regularization } = values;
  return { k, seed, init, covariance, starts, maxIterations, tolerance, regularization } as FitOptions;
}

const states = new WeakMap<object, State>();

export function stateOf(view: View): State {
  const state = states.get(view.element) ?? new State(view);
  states.set(view.element, state);
  return state;
}

export class State {
  /** As of the latest rendering. */
  view: View;
  table: RemoteTable | undefined;
  /** The table and the settings that the latest finished fit was for. */
  fitted: { overview: Overview; runKey: string } | undefined;
  /** A saved model. It waits here until a table has its columns. */
  model: { name: string; json: string } | undefined;
  problem: Problem | undefined;
  reading: string | undefined;
  fitting: Work | undefined;
  choosing: Work | undefined;
  comparison: Comparison | undefined;
  python: string | undefined;
  showsAllColumns = false;
  /** The element's own rows or attributes, as they were when they last gave the table. */
  #given: unknown[] = [];
  /** Whether the user has since opened a file, or changed which rows or columns count. */
  #isChanged = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(view: View) {
    this.view = view;
  }

  /** Whether there is a finished fit of what the controls now say. */
  get isFitted(): boolean {
    const { fitted, table, view } = this;
    return fitted !== undefined && fitted.overview === table?.overview && fitted.runKey === view.settings.runKey;
  }

  /** Finishes the fit before its figure opens, so that a cancelled one leaves the last picture in place. */
  async openRun(view: View): Promise<Run> {
    const table = await this.#inTurn(() => this.#followElement(view));
    const [{ overview }, { runKey }] = [table, view.settings];
    const work: Work = { label: text.fitting({ rows: rows(overview.keptCount) }), isCancelled: false };
    const [began, keyThen] = [performance.now(), this.view.settings.runKey];
    const isWanted = (): boolean =>
      this.table?.overview === overview &&
      [runKey, keyThen].includes(this.view.settings.runKey) &&
      view.element.isConnected &&
      !work.isCancelled;
    const watch = (): boolean => {
      if (this.fitting !== work && performance.now() - began > QUIET_MILLISECONDS) {
        this.fitting = work;
        view.render();
      }
      return isWanted();
    };
    const outcome = await table.task
      .open<Outcome>((session) => session.fit(optionsOf(view.settings), proxy(watch)))
      .finally(() => (this.fitting = undefined));
    if (!isWanted()) {
      outcome.close();
      // The element shows this error only if no newer run is waiting.
      throw new MixscopeError("load-failed", text.cancelled);
    }
    if (this.fitted?.overview !== overview || this.fitted.runKey !== runKey) this.python = undefined;
    this.fitted = { overview, runKey };
    return runOf(
      outcome,
      overview.plan.columns.map((at) => overview.columns[at]?.name ?? ""),
    );
  }

  /** The rows that are being fitted, unless they are a built-in example's, which an attribute can name. */
  async ownRows(): Promise<FlatRows | undefined> {
    if (!this.table || !(this.#isChanged || this.view.hasOwnRows)) return undefined;
    return this.table.task.call((session) => session.rows());
  }

  /** Opens a table, or a saved model to score the table with. */
  open(blob: Blob, name: string): Promise<void> {
    const given = givenBy(this.view);
    return this.attempt(async () => {
      checkSize(blob);
      const isModel = /^\s*\{\s*"/.test(await blob.slice(0, 100).text());
      await (isModel ? this.#openModel(name, await blob.text()) : this.#read({ name, blob, reading: {} }, given));
    });
  }

  /** Reads the table's file, or one that was refused, in another way. */
  reread(source: Source): Promise<void> {
    const given = source.blob === this.table?.source?.blob ? this.#given : givenBy(this.view);
    return this.#onThisTable(() => this.#read(source, given));
  }

  /** `changes` gets the plan as it is when their turn comes, so that fast clicks all count. */
  changePlan(changes: (plan: Plan) => Partial<Plan>): Promise<void> {
    return this.#onThisTable(async (table) => {
      const before = table.overview.plan;
      await table.follow(changes(before));
      if (rowsKey(before) !== rowsKey(table.overview.plan)) [this.comparison, this.#isChanged] = [undefined, true];
      await this.#applyModel(table);
      this.#refit();
    });
  }

  forgetModel(): Promise<void> {
    return this.attempt(async () => {
      this.model = undefined;
      await this.table?.change((session) => session.forgetModel());
      this.#refit();
    });
  }

  /** Compares every K and covariance, and then shows the winner's run. */
  async chooseByBic(): Promise<void> {
    const table = this.table;
    if (!table || this.choosing) return;
    const work: Work = { label: text.choosing, share: 0, isCancelled: false };
    [this.choosing, this.comparison, this.problem] = [work, undefined, undefined];
    this.view.render();
    const key = rowsKey(table.overview.plan);
    const isWanted = (): boolean =>
      !work.isCancelled &&
      this.table === table &&
      rowsKey(table.overview.plan) === key &&
      this.view.element.isConnected;
    const watch = (share: number): boolean => {
      const hasMoved = work.share !== share;
      work.share = share;
      if (hasMoved) this.view.render();
      return isWanted();
    };
    try {
      const comparison = await table.task.call((session) =>
        session.compare(optionsOf(this.view.settings), proxy(watch)),
      );
      const [winner] = comparison.ranking;
      if (!winner || !isWanted()) return;
      this.comparison = comparison;
      this.view.change({ k: `${winner.k}`, covariance: winner.covariance ?? "full", step: "end" }, "stay");
    } catch (error) {
      if (isWanted()) this.problem = error as MixscopeError;
    } finally {
      this.choosing = undefined;
      this.view.render();
    }
  }

  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(action);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Runs an action when the ones before it have ended, and shows why if it fails. */
  attempt(action: (table: RemoteTable) => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      this.problem = undefined;
      try {
        await action(this.table as RemoteTable);
      } catch (error) {
        this.problem ??= error as MixscopeError;
      }
      this.view.render();
    });
  }

  /** An action on the file that the user sees now. It is dropped if another has come by its turn. */
  #onThisTable(action: (table: RemoteTable) => Promise<void>): Promise<void> {
    const origin = (): unknown => this.table?.source?.blob ?? this.table;
    const seen = origin();
    return this.attempt(async (table) => (origin() === seen ? action(table) : undefined));
  }

  /** Takes the element's table if that has changed. Otherwise the user's file stays, and outlives a worker. */
  async #followElement(view: View): Promise<RemoteTable> {
    const given = givenBy(view);
    if (!this.table || given.some((part, at) => part !== this.#given[at])) {
      this.problem = undefined;
      await this.#adopt(await givenTable(view));
      [this.#given, this.#isChanged] = [given, false];
    } else if (await this.table.isLost()) {
      this.problem = undefined;
      const { source, overview } = this.table;
      const table = await (source ? RemoteTable.read(source) : givenTable(view));
      await this.#adopt(table);
      await table.follow(overview.plan);
    }
    return this.table as RemoteTable;
  }

  /** `given` is what the file stands in for. If the element gives something else meanwhile, that wins. */
  async #read(source: Source, given: unknown[]): Promise<void> {
    this.reading = text.reading({ name: source.name });
    this.view.render();
    try {
      await this.#adopt(await RemoteTable.read(source));
      [this.#given, this.#isChanged] = [given, true];
      this.#refit();
    } catch (error) {
      this.problem = { message: text.notRead({ name: source.name, why: (error as Error).message }), source };
    } finally {
      this.reading = undefined;
    }
  }

  async #adopt(table: RemoteTable): Promise<void> {
    await this.#applyModel(table);
    const { plan } = table.overview;
    const isNarrow = (this.view.element.clientWidth || Infinity) < LEAST_MATRIX_WIDTH;
    if (isNarrow && plan.family === "gaussian" && plan.columns.length > 2) {
      await table.follow({ pair: plan.columns.slice(0, 2) as [number, number] });
    }
    this.table?.task.close();
    [this.table, this.comparison, this.showsAllColumns] = [table, undefined, false];
  }

  async #openModel(name: string, json: string): Promise<void> {
    try {
      await this.table?.change((session) => session.useModel(json));
    } catch (error) {
      const { code, message } = error as MixscopeError;
      if (code !== "bad-rows") throw new MixscopeError(code, text.notRead({ name, why: message }));
      await this.table?.change((session) => session.forgetModel());
      this.problem = { message };
    }
    [this.model, this.comparison] = [{ name, json }, undefined];
    this.#refit();
  }

  async #applyModel(table: RemoteTable): Promise<void> {
    const { model } = this;
    if (!model || table.overview.isScoring) return;
    await table
      .change((session) => session.useModel(model.json))
      .catch(({ message }: Error) => {
        this.problem = { message };
      });
  }

  #refit(): void {
    this.view.change({ step: "end" }, "stay");
    this.view.reload();
  }
}
