/** The controls of the fit. */

import { html, nothing } from "lit/html.js";
import type { Language } from "../../bridge/text.ts";
import { newSeed, stepper } from "../../element/controls.ts";
import type { Control, View } from "../../element/view.ts";
import type { TableColumn } from "../../lib/types.ts";
import { modelName, openModel, shownModel } from "./chart.ts";
import { chooseByBic } from "./choosing.ts";
import { checkbox, numberField, type Option, select, someOf } from "./fields.ts";
import { rows } from "./naming.ts";
import { MOST_MATRIX_COLUMNS } from "./session/axes.ts";
import { type Compared, type Comparison, MOST_COMPONENTS } from "./session/comparison.ts";
import { fitted, hasCovariance, type Kind, kindsFor, type Plan, placesOf } from "./session/plan.ts";
import type { Overview } from "./session/session.ts";
import { type State, stateOf } from "./state.ts";
import { type Text, textIn } from "./text.ts";
import { progressBars } from "./work.ts";

const MOST_OPTIONS = 200;

type Own = (state: State, overview: Overview, view: View, text: Text) => unknown;

/** A control that needs a table. */
function own(control: Own): Control {
  return (view) => {
    const state = stateOf(view);
    return state.table ? control(state, state.table.overview, view, textIn(view.language)) : nothing;
  };
}

/** One that a saved model has no use for. Unlike the lesson, the workbench shows where a new run ends. */
function ofFit(control: Own): Control {
  return own((state, overview, view, text) => {
    const change: View["change"] = (changes) => view.change({ ...changes, step: "end" }, "stay");
    return overview.isScoring ? nothing : control(state, overview, { ...view, change }, text);
  });
}

function named(language: Language, { titles }: Overview, indexes: number[]): Option[] {
  return someOf(indexes, MOST_OPTIONS).map((at) => [`${at}`, language.say(titles[at] ?? "")]);
}

/** Gives all the fitted columns one kind, as far as they can have it. */
const family = ofFit((state, { plan, columns }, view, text) => {
  const canBe = (at: number, kind: Kind): boolean => kindsFor(columns[at] as TableColumn).includes(kind);
  const [chosen, shared] = [fitted(plan), new Set(fitted(plan).map((at) => plan.kinds[at]))];
  const kinds = (["measurement", "count", "category", "flag"] as const).filter((kind) =>
    chosen.some((at) => canBe(at, kind)),
  );
  const options = [...(shared.size > 1 ? [["", text.mixed]] : []), ...kinds.map((kind) => [kind, text.kinds[kind]])];
  const allAs =
    (kind: Kind) =>
    (now: Plan): Partial<Plan> => ({
      kinds: now.kinds.map((old, at) => (old !== "ignored" && old !== "weight" && canBe(at, kind) ? kind : old)),
    });
  return [
    select(text.labels.family, options as Option[], shared.size > 1 ? "" : `${[...shared]}`, (kind) =>
      state.changePlan(allAs(kind as Kind)),
    ),
    plan.threshold === null
      ? nothing
      : numberField(view, text.labels.threshold, plan.threshold, (threshold) =>
          state.changePlan(() => ({ threshold })),
        ),
  ];
});

const covariance = ofFit((_, { family }, { settings, change }, text) =>
  hasCovariance(family)
    ? select(text.labels.covariance, Object.entries(text.shapes), settings.text("covariance"), (covariance) =>
        change({ covariance }),
      )
    : nothing,
);

const outliers = ofFit((state, { plan }, _, text) =>
  plan.kinds.includes("measurement")
    ? checkbox(text.labels.outliers, plan.outliers, (outliers) => state.changePlan(() => ({ outliers })))
    : nothing,
);

const labels = own((state, overview, { language }, text) => {
  const { columns, plan } = overview;
  const others = placesOf(plan.kinds, "ignored").filter((at) => columns[at]?.kind !== "empty");
  if (others.length === 0) return nothing;
  return select(
    text.labels.labels,
    [["", text.noLabels], ...named(language, overview, others)],
    `${plan.labels ?? ""}`,
    (at) => state.changePlan(() => ({ labels: at ? Number(at) : null })),
  );
});

const pair = own((state, overview, { language }, text) => {
  const [{ pair }, measured] = [overview.plan, placesOf(overview.plan.kinds, "measurement")];
  if (measured.length < 3) return nothing;
  const [x = 0, y = 0] = pair ?? measured;
  const axis = (label: string, current: number, pairWith: (at: number) => [number, number]): unknown =>
    select(label, named(language, overview, measured), `${current}`, (at) =>
      state.changePlan(() => ({ pair: pairWith(Number(at)) })),
    );
  const all = text.views[measured.length > MOST_MATRIX_COLUMNS ? "directions" : "matrix"];
  return [
    select(
      text.labels.view,
      [
        ["all", all],
        ["pair", text.views.pair],
      ],
      pair ? "pair" : "all",
      (view) => state.changePlan(() => ({ pair: view === "pair" ? [x, y] : null })),
    ),
    pair ? [axis(text.labels.x, x, (at) => [at, y]), axis(text.labels.y, y, (at) => [x, at])] : nothing,
  ];
});

const bic = ofFit(
  (state, _, __, text) =>
    html`<button aria-disabled=${Boolean(state.choosing)} @click=${() => chooseByBic(state)}>${text.choose}</button>`,
);

function verdict(comparison: Comparison, { keptCount }: Overview, view: View): unknown {
  const [{ ranking, rowCount }, { language }] = [comparison, view];
  const text = textIn(language);
  const scored = (model: Compared): string => `${modelName(text, model)} (${language.count(model.score)})`;
  const [best = "", ...others] = ranking.slice(0, 3).map(scored);
  const sentences = [
    text.verdict.best({ count: ranking.length, best }),
    others.length > 0 ? text.verdict.next({ others: others.join("; ") }) : "",
    rowCount < keptCount ? text.verdict.sample({ rows: rows(language, rowCount) }) : "",
    ranking[0]?.k === MOST_COMPONENTS ? text.verdict.largest : "",
  ];
  const shown = ranking.indexOf(shownModel(comparison, view) as Compared);
  const options = ranking.map((model, at): Option => [`${at}`, scored(model)]);
  return html`<div class="verdict"><p role="status">${sentences.join(" ")}</p>
    ${select(text.labels.model, shown < 0 ? [["-1", ""], ...options] : options, `${shown}`, (at) => openModel(view, ranking[Number(at)] as Compared))}</div>`;
}

const status = own((state, overview, view) => [
  // A slide has nothing above its controls.
  view.settings.text("layout") === "slide" ? progressBars(view.language, [state.choosing, state.fitting]) : nothing,
  state.comparison ? verdict(state.comparison, overview, view) : nothing,
]);

export const controls: Record<string, Control> = {
  family,
  k: ofFit((_, __, view) => stepper("k")(view)),
  covariance,
  bic,
  seed: ofFit((_, __, view) => newSeed(view)),
  labels,
  pair,
  outliers,
  status,
};
