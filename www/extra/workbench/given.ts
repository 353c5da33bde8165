/** The table that a page gives its workbench: `rows`, `points`, `src`, or else an example. */

import { blaming, fetchPoints, linesOf } from "../../element/own-points.ts";
import type { View } from "../../element/view.ts";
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
    const lines = linesOf(points).join("\n");
    return RemoteTable.read({
      name: text.givenRows,
      blob: new Blob([lines]),
      reading: { separator: ",", header: false },
    });
  }
  if (src) {
    const given = await blaming("src", () => fetchPoints(src));
    const name = /([^/]+)$/.exec(new URL(src, document.baseURI).pathname)?.[1] ?? src;
    return given instanceof Blob ? RemoteTable.read({ name, blob: given, reading: {} }) : RemoteTable.ofRows(given);
  }
  const { body = "", columns } = EXAMPLES[data] ?? {};
  const table = await RemoteTable.read({ name: `${data}.csv`, blob: new Blob([body]), reading: {} });
  if (columns) await table.follow({ columns });
  return table;
}
