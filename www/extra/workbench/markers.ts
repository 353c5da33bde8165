/** Values like −999, and the button that makes them gaps. */

import { html } from "lit/html.js";
import { names } from "./naming.ts";
import { fitted, type Plan } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import type { State } from "./state.ts";

const MOST_MARKERS = 5;

/** One line for each value that may stand for "missing", however many columns have it. */
export function markerBox(state: State, { columns, titles, plan }: Overview): unknown {
  const { language, text } = state;
  const found = fitted(plan)
    .filter((at) => plan.kinds[at] !== "flag")
    .flatMap((at) => columns[at]?.markers.map((marker) => ({ at, ...marker })) ?? []);
  const line = (value: number): unknown => {
    // A marker like −999 is one in any column that ends with it, even if it comes only once there.
    const isEnd = (at: number): boolean => value <= -99 && columns[at]?.range[0] === value;
    const repeated = found.filter((marker) => marker.value === value);
    const single = fitted(plan).filter((at) => isEnd(at) && repeated.every((marker) => marker.at !== at));
    const own = [...repeated, ...single.map((at) => ({ at, count: 1 }))];
    const isMissing = own.every(({ at }) => plan.missing.some((other) => other[0] === at && other[1] === value));
    const toggle = ({ missing }: Plan): Partial<Plan> => ({
      missing: [
        ...missing.filter((other) => other[1] !== value),
        ...(isMissing ? [] : own).map(({ at }): [number, number] => [at, value]),
      ],
    });
    const blanks = {
      value: language.number(value).replace("-", "−"),
      count: language.count(own.reduce((sum, marker) => sum + marker.count, 0)),
      columns: names(own.map(({ at }) => titles[at] ?? "")),
    };
    return html`<p class="message model"><span>${text.marker[isMissing ? "taken" : "found"](blanks)}</span>
      <button @click=${() => state.changePlan(toggle)}>${text.marker[isMissing ? "undo" : "take"]}</button></p>`;
  };
  return [...new Set(found.map(({ value }) => value))].slice(0, MOST_MARKERS).map(line);
}
