/** A table that lives in the worker. */

import type { Bench } from "#core/core.js";
import { Task } from "../../lib/engine.ts";
import { MixscopeError } from "../../lib/error.ts";
import { copyRows } from "../../lib/rows.ts";
import type { Rows } from "../../lib/types.ts";
import { text } from "./text.ts";
import type { Overview, Source } from "./types.ts";

/** The reader has the same limit. Checking it here spares reading the file. */
export const MOST_BYTES = 200_000_000;

export function checkSize({ size }: Blob): void {
  if (size > MOST_BYTES) throw new MixscopeError("too-large", text.tooLarge(size, MOST_BYTES));
}

/** The page cannot tell the worker when an element is gone for good, but the garbage collector can. */
const abandoned = new FinalizationRegistry<Task>((task) => task.close());

export class RemoteTable {
  readonly #task = new Task();
  /** What a figure is opened with. */
  id = -1;
  overview!: Overview;
  /** Rows from a program have none. */
  source: Source | undefined;

  static async read(source: Source): Promise<RemoteTable> {
    checkSize(source.blob);
    const bytes = await source.blob.arrayBuffer();
    // Excel's "Unicode text" and PowerShell's output begin with UTF-16's byte-order mark.
    const [first, second] = new Uint8Array(bytes);
    const encoding = source.encoding ?? { 65534: "utf-16le", 65279: "utf-16be" }[256 * (first ?? 0) + (second ?? 0)];
    return new RemoteTable().#open("read", [bytes, encoding ?? "utf-8", source.reading], bytes, source);
  }

  static async ofRows(rows: Rows): Promise<RemoteTable> {
    const { values, columnCount } = copyRows(rows);
    const table = await new RemoteTable().#open("readRows", [values, columnCount], values.buffer);
    // A program means every column that it passes, even one that looks like a row number.
    const columns = table.overview.columns.flatMap(([, kind], at) => (kind === "empty" ? [] : [at]));
    if (table.overview.columns.some(([, kind]) => kind === "index")) {
      await table.change("follow", { ...table.overview.plan, columns, family: null });
    }
    return table;
  }

  async #open(method: keyof Bench, args: unknown[], buffer: ArrayBufferLike, source?: Source): Promise<this> {
    try {
      this.id = await this.#task.call("openBench", []);
      await this.#task.call("askBench", [method, args], [buffer]);
      this.overview = await this.ask("overview");
    } catch (error) {
      this.close();
      throw error;
    }
    this.source = source;
    abandoned.register(this, this.#task);
    return this;
  }

  ask<M extends keyof Bench>(method: M, ...args: Parameters<Bench[M]>): Promise<ReturnType<Bench[M]>> {
    return this.#task.call("askBench", [method, args]) as Promise<ReturnType<Bench[M]>>;
  }

  /** Like `ask`, for the methods that change what the overview says. */
  async change<M extends "follow" | "useModel" | "forgetModel">(
    method: M,
    ...args: Parameters<Bench[M]>
  ): Promise<void> {
    await this.ask(method, ...args);
    this.overview = await this.ask("overview");
  }

  /** Whether its worker has died, and the table with it. */
  isLost(): Promise<boolean> {
    return this.ask("overview").then(
      () => false,
      () => true,
    );
  }

  close(): void {
    this.#task.close();
  }
}
