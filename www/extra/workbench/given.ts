/** The table that a page gives its workbench: `rows`, `table`, `points`, `src`, or else an example. */

import { MixscopeError } from "../../bridge/error.ts";
import { blaming, fetchPoints, linesOf } from "../../element/own-points.ts";
import type { View } from "../../element/view.ts";
import { EXAMPLES } from "./examples.ts";
import { RemoteTable } from "./remote.ts";
import { KINDS } from "./session/plan.ts";
import type { Inline } from "./session/session.ts";
import { fromCells, fromFile } from "./source.ts";
import { messages } from "./text.ts";

/** Everything that decides that table. */
export function givenBy({ element, settings }: View): unknown[] {
  return [element.rows, settings.text("table"), settings.text("points"), settings.text("src"), settings.text("data")];
}

export async function givenTable({ element, settings }: View): Promise<RemoteTable> {
  const [points, src, data] = [settings.text("points"), settings.text("src"), settings.text("data")];
  if (element.rows) return RemoteTable.ofRows(element.rows);
  if (settings.text("table")) return blaming("table", () => inlineTable(settings.text("table")));
  if (points) {
    const blob = new Blob([linesOf(points).join("\n")]);
    return RemoteTable.read({ name: messages.givenRows, blob, reading: { separator: ",", header: false } }, true);
  }
  if (src) {
    const given = await blaming("src", () => fetchPoints(src));
    const name = /([^/]+)$/.exec(new URL(src, document.baseURI).pathname)?.[1] ?? src;
    return given instanceof Blob ? RemoteTable.read(await fromFile(name, given)) : RemoteTable.ofRows(given);
  }
  const { body = "", ignored } = EXAMPLES[data] ?? {};
  const table = await RemoteTable.read({ name: `${data}.csv`, blob: new Blob([body]), reading: {} });
  const kinds = table.overview.plan.kinds.map((kind, at) => (ignored?.includes(at) ? "ignored" : kind));
  if (ignored) await table.follow({ kinds });
  return table;
}

async function inlineTable(json: string): Promise<RemoteTable> {
  const { columns, rows, kinds, outliers }: Partial<Inline> = JSON.parse(json) ?? {};
  const isRow = (row: unknown): boolean => Array.isArray(row) && row.length === columns?.length;
  const areKinds = !kinds || (isRow(kinds) && kinds.every((kind) => KINDS.includes(kind)));
  if (!Array.isArray(columns) || !Array.isArray(rows) || !rows.every(isRow) || !areKinds)
    throw new MixscopeError("bad-rows", messages.badInline({ kinds: KINDS.join(", ") }));
  // A row of empty cells would be passed over as a blank line.
  const cells = [columns, ...rows.map((row) => (row.every((cell) => cell === null) ? row.map(() => "NA") : row))];
  const table = await RemoteTable.read(fromCells(messages.givenRows, cells, { header: true }), kinds !== undefined);
  await table.follow({ kinds: kinds ?? table.overview.plan.kinds, outliers: outliers === true });
  return table;
}
