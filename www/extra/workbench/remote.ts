/** A table that lives in the library's worker. */

import type { Remote } from "comlink";
import type { Task } from "../../bridge/task.ts";
import { library } from "../../lib/module.ts";
import type { Rows } from "../../lib/public.ts";
import { first } from "../first.ts";
import { type Contents, type Overview, Session } from "./session/session.ts";
import { checkSize, type Source } from "./source.ts";

export class RemoteTable {
  overview: Overview;
  readonly task: Task<Session>;
  /** Rows from a program have none. */
  readonly source: Source | undefined;

  constructor(task: Task<Session>, overview: Overview, source: Source | undefined) {
    this.task = task;
    this.overview = overview;
    this.source = source;
  }

  static async read(source: Source, isPlain = false): Promise<RemoteTable> {
    checkSize(source.blob);
    const bytes = await source.blob.arrayBuffer();
    // Excel's "Unicode text" and PowerShell's output begin with UTF-16's byte-order mark.
    const [one = 0, two = 0] = new Uint8Array(bytes);
    const encoding = source.encoding ?? { 65534: "utf-16le", 65279: "utf-16be" }[256 * one + two] ?? "utf-8";
    return open({ bytes, encoding, reading: source.reading, isPlain }, bytes, source);
  }

  static async ofRows(given: Rows): Promise<RemoteTable> {
    const rows = await first.copyRows(given);
    return open({ rows, isPlain: true }, rows.values.buffer);
  }

  /** For the methods that change what the overview says. */
  async change(action: (session: Remote<Session>) => Promise<void>): Promise<void> {
    await this.task.call(action);
    this.overview = await this.task.call((session) => session.overview());
  }

  follow(changes: Partial<Overview["plan"]>): Promise<void> {
    return this.change((session) => session.follow({ ...this.overview.plan, ...changes }));
  }

  /** Whether its worker has died, and the table with it. */
  isLost(): Promise<boolean> {
    return this.task.call(() => false).catch(() => true);
  }
}

async function open(contents: Contents, moved: ArrayBufferLike, source?: Source): Promise<RemoteTable> {
  const task = await library.open(Session, [contents], [moved]);
  return new RemoteTable(task, await task.call((session) => session.overview()), source);
}
