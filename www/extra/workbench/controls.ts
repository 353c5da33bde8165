/** The controls of the fit. */

import { html, nothing } from "lit/html.js";
import { count } from "../../bridge/text.ts";
import { menu, nameOf, newSeed, stepper } from "../../element/controls.ts";
import type { Control, View } from "../../element/view.ts";
import type { Family } from "../../lib/types.ts";
import { numberField, type Option, select, someOf } from "./fields.ts";
import { rows } from "./naming.ts";
import { type Comparison, MOST_COMPONENTS } from "./session/comparison.ts";
import type { Overview } from "./session/session.ts";
import { type State, stateOf, type Work } from "./state.ts";
import { text } from "./text.ts";

const MOST_OPTIONS = 200;

type Own = (state: State, overview: Overview, view: View) => unknown;

/** A control that needs a table. */
function own(control: Own): Control {
  return (view) => {
    const state = stateOf(view);
    return state.table ? control(state, state.table.overview, view) : nothing;
  };
}

/** One that a saved model has no use for. Unlike the lesson, the workbench shows where a new run ends. */
function ofFit(control: Own): Control {
  return own((state, overview, view) => {
    const change: View["change"] = (changes) => view.change({ ...changes, step: "end" }, "stay");
    return overview.isScoring ? nothing : control(state, overview, { ...view, change });
  });
}

function named({ columns }: Overview, indexes: number[]): Option[] {
  return someOf(indexes, MOST_OPTIONS).map((at) => [`${at}`, columns[at]?.name ?? ""]);
}

const family = ofFit((state, { plan }) => [
  select(text.labels.family, Object.entries(text.families), plan.family ?? "", (family) =>
    state.changePlan(() => ({ family: family as Family })),
  ),
  plan.threshold === null
    ? nothing
    : numberField(text.labels.threshold, plan.threshold, false, (threshold) => state.changePlan(() => ({ threshold }))),
]);

const labels = own((state, overview) => {
  const { columns, plan } = overview;
  const chosen = new Set(plan.columns);
  const others = [...columns.keys()].filter((at) => !chosen.has(at) && columns[at]?.kind !== "empty");
  if (others.length === 0) return nothing;
  return select(text.labels.labels, [["", text.noLabels], ...named(overview, others)], `${plan.labels ?? ""}`, (at) =>
    state.changePlan(() => ({ labels: at ? Number(at) : null })),
  );
});

const pair = own((state, overview) => {
  const { columns, family, pair } = overview.plan;
  if (family !== "gaussian" || columns.length < 3) return nothing;
  const [x = 0, y = 0] = pair ?? columns;
  const axis = (label: string, current: number, pairWith: (at: number) => [number, number]): unknown =>
    select(label, named(overview, columns), `${current}`, (at) =>
      state.changePlan(() => ({ pair: pairWith(Number(at)) })),
    );
  return [
    select(text.labels.view, Object.entries(text.views), pair ? "pair" : "matrix", (view) =>
      state.changePlan(() => ({ pair: view === "pair" ? [x, y] : null })),
    ),
    pair ? [axis(text.labels.x, x, (at) => [at, y]), axis(text.labels.y, y, (at) => [x, at])] : nothing,
  ];
});

function progress(work: Work | undefined): unknown {
  if (!work) return nothing;
  const cancel = (): void => {
    work.isCancelled = true;
  };
  return html`<div class="progress"><span role="status">${work.label}</span>
    <progress aria-label=${work.label} value=${work.share ?? nothing}></progress>
    <button @click=${cancel}>${text.cancel}</button></div>`;
}

const bic = ofFit(
  (state) =>
    html`<button aria-disabled=${Boolean(state.choosing)} @click=${() => state.chooseByBic()}>${text.choose}</button>`,
);

function verdict({ ranking, rowCount }: Comparison, keptCount: number): string {
  const [best = "", ...others] = ranking
    .slice(0, 3)
    .map(({ k, covariance, score }) =>
      text.verdict[covariance ? "shaped" : "bits"]({ k, shape: nameOf(covariance ?? ""), score: count(score) }),
    );
  return [
    text.verdict.best({ count: ranking.length, best }),
    others.length > 0 ? text.verdict.next({ others: others.join("; ") }) : "",
    rowCount < keptCount ? text.verdict.sample({ rows: rows(rowCount) }) : "",
    ranking[0]?.k === MOST_COMPONENTS ? text.verdict.largest : "",
  ].join(" ");
}

const status = own((state, { keptCount }) => [
  progress(state.choosing),
  progress(state.fitting),
  state.comparison ? html`<p class="verdict" role="status">${verdict(state.comparison, keptCount)}</p>` : nothing,
]);

export const controls: Record<string, Control> = {
  family,
  k: ofFit((_, __, view) => stepper("k")(view)),
  covariance: ofFit((_, { plan }, view) => (plan.family === "gaussian" ? menu("covariance")(view) : nothing)),
  bic,
  seed: ofFit((_, __, view) => newSeed(view)),
  labels,
  pair,
  status,
};
