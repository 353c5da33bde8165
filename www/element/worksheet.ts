/** The tables of `by-hand`. With `cover`, each worked cell is a button until it is pressed. */

import { html, nothing } from "lit/html.js";
import { badge, card, formula } from "./formulas.ts";
import { ARROWS } from "./targets.ts";
import type { View } from "./view.ts";

type Formula = Parameters<typeof formula>[0];

const BLOCKS = ["products", "shares", "firsts", "seconds"] as const;

/** A table is one stop for the Tab key. The arrows move within it. */
function moveFocus(event: KeyboardEvent): void {
  const [across, down] = ARROWS[event.key] ?? [];
  if (across === undefined || down === undefined) return;
  event.preventDefault();
  const cell = (event.target as Element).closest("td") as HTMLTableCellElement;
  const { rowIndex } = cell.parentElement as HTMLTableRowElement;
  cell.closest("table")?.rows[rowIndex + down]?.cells[cell.cellIndex + across]?.querySelector("button")?.focus();
}

function table(view: View, name: (typeof BLOCKS)[number], head: Formula, result?: Formula): unknown {
  const { settings, snapshot, worksheet } = view;
  if (!worksheet) return nothing;
  const { points, given } = worksheet;
  const lines = worksheet[name].slice(0, points.length + (result ? 2 : 0));
  const uncovered = settings.list("uncovered");
  const cell = (value: string, line: number, column: number): unknown => {
    const id = `${1000 * Math.ceil((snapshot?.step ?? 0) / 2) + 100 * BLOCKS.indexOf(name) + 5 * line + column}`;
    if (!value) return html`<td></td>`;
    if (settings.text("cover") !== "on") return html`<td>${value}</td>`;
    const isOpen = uncovered.includes(id);
    const next = isOpen ? uncovered.filter((other) => other !== id) : [...uncovered, id];
    return html`<td><button tabindex=${line + column === 0 ? 0 : -1} @keydown=${moveFocus} aria-expanded=${isOpen} aria-label=${isOpen ? nothing : view.text.uncover}
      @click=${() => view.change({ uncovered: next.join() })}>${isOpen ? value : "?"}</button></td>`;
  };
  const labels = [...points, formula("headSum"), result && formula(result)];
  const components = given[0]?.map((_, k) => html`<th scope="col">${badge(k)}</th>`);
  return html`<table class=${name} .style=${`--cells:${lines[0]?.length}`}><caption>${formula(head)}</caption>
    <tr><th scope="col">${formula("headPoint")}</th>${components}${name === "products" ? html`<th scope="col">${formula("headTotal")}</th>` : nothing}</tr>
    ${lines.map(
      (cells, line) => html`<tr class=${["sum", "result"][line - points.length] ?? "point"}>
        <th scope="row"><span>${labels[line]}</span></th>${cells.map((value, column) => cell(value, line, column))}</tr>`,
    )}</table>`;
}

export function worksheet(view: View): unknown {
  const names = ["headWeight", "headMean", "headVariance"] as const;
  const given = view.worksheet?.given.map(
    (values, at) =>
      html`<span>${formula(names[at] ?? names[0])} = ${values.join(view.language.marks.separator)}</span>`,
  );
  const sheet = (...tables: unknown[]): unknown =>
    html`<div class="sheet" tabindex="0" role="group" aria-label=${view.text.numbers}>${tables}</div>`;
  return [
    card(
      view,
      "E",
      view.text.formulas.E,
      [formula("responsibility"), given],
      sheet(table(view, "products", "headProducts"), table(view, "shares", "headShares")),
    ),
    card(
      view,
      "M",
      view.text.formulas.sums,
      [formula("count"), formula("weight"), formula("mean"), formula("variance")],
      sheet(
        table(view, "shares", "headShares", "headWeight"),
        table(view, "firsts", "headFirsts", "headMean"),
        table(view, "seconds", "headSeconds", "headVariance"),
      ),
    ),
  ];
}
