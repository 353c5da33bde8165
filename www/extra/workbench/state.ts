/** One workbench's table, and everything that the user can do to it. */

import { proxy } from "comlink";
import { MixscopeError } from "../../bridge/error.ts";
import type { Language } from "../../bridge/text.ts";
import type { Changes, Settings } from "../../element/settings.ts";
import type { Run, View } from "../../element/view.ts";
import type { FitOptions } from "../../lib/public.ts";
import { chartOf } from "./chart.ts";
import { givenBy, givenTable } from "./given.ts";
import { rows } from "./naming.ts";
import { runOf } from "./picture.ts";
import { type Problem, problemOf } from "./problem.ts";
import { RemoteTable } from "./remote.ts";
import type { Comparison } from "./session/comparison.ts";
import type { Doubts, Outcome } from "./session/outcome.ts";
import { carried, fitted, type Plan, placesOf, rowsKey } from "./session/plan.ts";
import type { Extras } from "./session/rows-file.ts";
import type { Inline, Overview } from "./session/session.ts";
import { checkSize, encodingsFor, fromFile, type Source } from "./source.ts";
import { messages, type Name, type Text, textIn } from "./text.ts";
import { Work } from "./work.ts";

/** In pixels. On anything narrower a matrix of pairs becomes a long column, so one pair is shown first. */
const LEAST_MATRIX_WIDTH = 520;

const RUN_SETTINGS = [
  "k",
  "seed",
  "init",
  "covariance",
  "starts",
  "iterations",
  "tolerance",
  "regularization",
] as const;

/** A table as the user left it. Fits repeat exactly, so this is enough to bring one back. */
export interface Earlier {
  source: Source;
  plan: Plan;
  settings: Settings;
  comparison: Comparison | undefined;
}

interface Fitted {
  table: RemoteTable;
  overview: Overview;
  settings: Settings;
  doubts: Doubts;
}

export function optionsOf({ values }: Settings): FitOptions {
  const { k, seed, init, covariance, starts, iterations: maxIterations, tolerance, regularization } = values;
  return { k, seed, init, covariance, starts, maxIterations, tolerance, regularization } as FitOptions;
}

const states = new WeakMap<object, State>();

export function stateOf(view: View): State {
  const state = states.get(view.element) ?? new State(view);
  states.set(view.element, state);
  return state;
}

/** For an element that will not come back. Its tables would otherwise stay until it is collected as garbage. */
export const discard = (element: HTMLElement): void => states.get(element)?.close();

export class State {
  /** As of the latest rendering. */
  view: View;
  table: RemoteTable | undefined;
  /** The latest fit that ended. Its table stays open until another has, so that cancelling can go back to it. */
  fitted: Fitted | undefined;
  /** The user's other tables, the latest first. */
  earlier: Earlier[] = [];
  /** Her own files and pastes, and whether she has saved their rows with clusters. */
  readonly own = new WeakMap<Blob, "saved" | "unsaved">();
  /** A saved model. It waits here until a table has its columns. */
  model: { name: Name; json: string } | undefined;
  problem: Problem | undefined;
  reading: Work | undefined;
  fitting: Work | undefined;
  choosing: Work | undefined;
  comparison: Comparison | undefined;
  python: string | undefined;
  extras: Extras = { fill: false, mark: false };
  showsAllColumns = false;
  /** The element's own rows or attributes, as they were when they last gave the table. */
  #given: unknown[] = [];
  /** Whether the user has since opened a file, or changed which rows or columns count. */
  #isChanged = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(view: View) {
    this.view = view;
  }

  get language(): Language {
    return this.view.language;
  }

  get text(): Text {
    return textIn(this.language);
  }

  /** Whether there is a finished fit of what the controls now say. */
  get isFitted(): boolean {
    const { fitted, table, view } = this;
    return (
      fitted !== undefined && fitted.overview === table?.overview && fitted.settings.runKey === view.settings.runKey
    );
  }

  /** Finishes the fit before its figure opens, so that a cancelled one leaves the last picture in place. */
  async openRun(view: View): Promise<Run> {
    const table = await this.#inTurn(() => this.#followElement(view));
    const [{ overview }, { settings, language }, keyThen] = [table, view, this.view.settings.runKey];
    const work = new Work((now) => textIn(now).fitting({ rows: rows(now, overview.keptCount) }), view.render);
    const isWanted = (): boolean =>
      this.table?.overview === overview &&
      [settings.runKey, keyThen].includes(this.view.settings.runKey) &&
      view.element.isConnected &&
      !work.isCancelled;
    this.fitting = work;
    try {
      const outcome = await table.task.open<Outcome>((session) =>
        session.fit(
          optionsOf(settings),
          language.catalogue,
          proxy(() => isWanted()),
        ),
      );
      if (!isWanted()) {
        outcome.close();
        // The element shows this error only if no newer run is waiting.
        throw new MixscopeError("load-failed", messages.cancelled);
      }
      const isSame = this.fitted?.overview === overview && this.fitted.settings.runKey === settings.runKey;
      // The same fit opens again in a new language, which the Python's comments follow.
      this.python &&= isSame ? await table.task.call((session) => session.python(language.catalogue)) : undefined;
      const names = fitted(overview.plan).map((at) => overview.titles[at] ?? "");
      const [run, doubts] = await runOf(language, outcome, names, this.comparison && chartOf(this.comparison, view));
      const before = this.fitted;
      this.fitted = { table, overview, settings, doubts };
      this.#release(before?.table);
      return run;
    } catch (error) {
      if (work.isCancelled) await this.#inTurn(() => this.#backToFitted());
      throw error;
    } finally {
      work.end();
    }
  }

  /** What is being fitted, unless it is a built-in example, which an attribute can name. */
  async inline(): Promise<Inline | undefined> {
    if (!this.table || !(this.#isChanged || this.view.hasOwnRows)) return undefined;
    return this.table.task.call((session) => session.inline());
  }

  /** Opens a table, or a saved model to score the table with. */
  open(blob: Blob, name: Name): Promise<void> {
    const given = givenBy(this.view);
    return this.attempt(async () => {
      checkSize(blob);
      if (/^\s*\{\s*"/.test(await blob.slice(0, 100).text())) return this.#openModel(name, await blob.text());
      await this.#read(name, () => fromFile(name, blob), given);
    });
  }

  /** Reads the table's file, or one that was refused, in another way. The choices of columns stay. */
  reread(source: Source): Promise<void> {
    const isSame = source.blob === this.table?.source?.blob;
    const given = isSame ? this.#given : givenBy(this.view);
    return this.#onThisTable(({ overview: old }) => {
      const plan = ({ columns, plan }: Overview): Plan =>
        isSame ? carried([old.columns, old.plan], [columns, plan]) : plan;
      return this.#read(source.name, async () => source, given, plan);
    });
  }

  goBack({ source, plan, settings }: Earlier): Promise<void> {
    return this.attempt(() =>
      this.#read(
        source.name,
        async () => source,
        givenBy(this.view),
        () => plan,
        settings,
      ),
    );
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

  close(): void {
    void this.#inTurn(async () => {
      const tables = new Set([this.table, this.fitted?.table]);
      this.table = this.fitted = undefined;
      for (const table of tables) this.#release(table);
    });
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
        this.problem ??= problemOf(error);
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
      await this.#adopt(await (source ? RemoteTable.read(source) : givenTable(view)), overview.plan);
    }
    return this.table as RemoteTable;
  }

  /** `given` is what the file stands in for. If the element gives something else meanwhile, that wins. */
  async #read(
    name: Name,
    find: () => Promise<Source>,
    given: unknown[],
    planFor?: (overview: Overview) => Plan,
    settings?: Settings,
  ): Promise<void> {
    const work = new Work((now) => textIn(now).reading({ name }), this.view.render);
    let source: Source | undefined;
    const read = async (): Promise<RemoteTable> => {
      source = await find();
      return RemoteTable.read(source);
    };
    const arriving = read();
    this.reading = work;
    try {
      const table = await Promise.race([arriving, work.cancelled]);
      // The worker reads a file in one go, so a cancelled one is dropped when it arrives.
      if (!table)
        return void arriving.then(
          ({ task }) => task.close(),
          () => {},
        );
      if (source && source.blob !== this.table?.source?.blob && !this.own.has(source.blob))
        this.own.set(source.blob, "unsaved");
      await this.#adopt(table, planFor?.(table.overview));
      [this.#given, this.#isChanged] = [given, true];
      this.#refit(settings);
    } catch (error) {
      const isEncoded = (error as MixscopeError).words?.key === messages.notDecoded.key;
      const encodings = source && isEncoded ? await encodingsFor(source) : [];
      const words = messages.notRead({ name, why: problemOf(error).words });
      this.problem = { words, encodings, ...(source && { source }) };
    } finally {
      work.end();
    }
  }

  async #adopt(table: RemoteTable, plan?: Plan): Promise<void> {
    const measured = placesOf(table.overview.plan.kinds, "measurement");
    const isNarrow = (this.view.element.clientWidth || Infinity) < LEAST_MATRIX_WIDTH;
    if (plan) await table.follow(plan);
    else if (isNarrow && [3, 4].includes(measured.length))
      await table.follow({ pair: measured.slice(0, 2) as [number, number] });
    await this.#applyModel(table);
    this.#turnTo(table);
  }

  /** The table that is left can be brought back, if it was the user's. */
  #turnTo(table: RemoteTable): void {
    const left = this.table;
    const settings = this.fitted && this.fitted.table === left ? this.fitted.settings : this.view.settings;
    if (left?.source && this.own.has(left.source.blob))
      this.earlier.unshift({ source: left.source, plan: left.overview.plan, settings, comparison: this.comparison });
    const isSame = ({ blob }: Source): boolean => blob === table.source?.blob;
    const own = this.earlier.find(
      ({ source, plan }) => source === table.source && rowsKey(plan) === rowsKey(table.overview.plan),
    );
    this.earlier = this.earlier.filter(({ source }) => !isSame(source));
    [this.table, this.comparison, this.showsAllColumns] = [table, own?.comparison, false];
    this.#release(left);
  }

  #release(table: RemoteTable | undefined): void {
    if (table !== this.table && table !== this.fitted?.table) table?.task.close();
  }

  async #backToFitted(): Promise<void> {
    if (!this.fitted) return;
    const { table, overview, settings } = this.fitted;
    if (table !== this.table) this.#turnTo(table);
    await table.follow(overview.plan);
    await this.#applyModel(table);
    this.problem = { words: messages.wentBack };
    this.#refit(settings);
  }

  async #openModel(name: Name, json: string): Promise<void> {
    try {
      await this.table?.change((session) => session.useModel(json));
    } catch (error) {
      const { code, words } = problemOf(error);
      if (code !== "bad-rows") throw new MixscopeError(code, messages.notRead({ name, why: words }));
      await this.table?.change((session) => session.forgetModel());
      this.problem = { words };
    }
    [this.model, this.comparison] = [{ name, json }, undefined];
    this.#refit();
  }

  async #applyModel(table: RemoteTable): Promise<void> {
    const { model } = this;
    if (!model || table.overview.isScoring) return;
    await table
      .change((session) => session.useModel(model.json))
      .catch((error) => {
        this.problem = { words: problemOf(error).words };
      });
  }

  /** With the options of an earlier run, if there is one to go back to. */
  #refit(settings = this.view.settings): void {
    const differing = RUN_SETTINGS.filter((name) => settings.text(name) !== this.view.settings.text(name));
    const changes: Changes = Object.fromEntries(differing.map((name) => [name, settings.text(name)]));
    this.view.change({ ...changes, step: "end" }, "stay");
    this.view.reload();
  }
}
