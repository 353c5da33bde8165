/** The table that a page gives its workbench: `rows`, `points`, `src`, or else an example. */

import type { View } from "../../element/view.ts";
import { MixscopeError } from "../../lib/error.ts";
import { EXAMPLES } from "./examples.ts";
import { RemoteTable } from "./remote.ts";
import { text } from "./text.ts";

/** Everything that decides that table. */
export function givenBy({ element, settings }: View): unknown[] {
  return [element.rows, settings.text("points"), settings.text("src"), settings.text("data")];
}

export async function givenTable({ element, settings }: View): Promise<RemoteTable> {
  const [points, src, data] = [settings.text("points"), settings.text("src"), settings.text("data")];
  if (element.rows) return RemoteTable.ofRows(element.rows);
  if (points) {
    const lines = points.replace(/\s*,\s*/g, ",").replace(/[\s;]+/g, "\n");
    return RemoteTable.read({
      name: text.givenRows,
      blob: new Blob([lines]),
      reading: { separator: ",", header: false },
    });
  }
  if (src) {
    const response = await fetch(src).catch(() => undefined);
    if (!response?.ok) throw new MixscopeError("load-failed", text.loadFailed(src));
    const blob = await response.blob();
    if (/^\s*\[/.test(await blob.slice(0, 100).text())) return RemoteTable.ofRows(JSON.parse(await blob.text()));
    return RemoteTable.read({ name: new URL(response.url).pathname.split("/").at(-1) || src, blob, reading: {} });
  }
  const { body = "", columns } = EXAMPLES[data] ?? {};
  const table = await RemoteTable.read({ name: `${data}.csv`, blob: new Blob([body]), reading: {} });
  if (columns) await table.change("follow", { ...table.overview.plan, columns });
  return table;
}
