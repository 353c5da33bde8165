/** The models that BIC has compared: their names, their chart, and how one of them is opened. */

import type { View } from "../../element/view.ts";
import type { Gesture, Point, TableRun } from "../../generated/figures/types.js";
import type { Compared, Comparison } from "./session/comparison.ts";
import { type Text, textIn } from "./text.ts";

export interface Chart {
  drawn: Pick<TableRun, "comparison" | "compared">;
  press(gesture: Gesture): void;
}

export const modelName = (text: Text, { k, covariance }: Compared): string =>
  covariance ? text.verdict.shaped({ k, shape: text.shapes[covariance] }) : text.verdict.plain({ k });

export function openModel(view: View, { k, covariance }: Compared): void {
  view.change({ k: `${k}`, ...(covariance && { covariance }), step: "end" }, "stay");
}

/** The one that the settings ask for, if it was compared. */
export const shownModel = ({ ranking }: Comparison, { settings }: View): Compared | undefined =>
  ranking.find(
    ({ k, covariance }) => k === settings.number("k") && [undefined, settings.text("covariance")].includes(covariance),
  );

export function chartOf(comparison: Comparison, view: View): Chart {
  const [{ ranking }, text] = [comparison, textIn(view.language)];
  const point = ({ k, score }: Compared): Point => [k, score];
  const line = (shape: Compared["covariance"]): Point[] =>
    ranking
      .filter(({ covariance }) => covariance === shape)
      .sort((a, b) => a.k - b.k)
      .map(point);
  const [best, shown] = [ranking[0] as Compared, shownModel(comparison, view)];
  const compared: TableRun["compared"] = [[text.verdict.lowest, point(best)]];
  if (shown && shown !== best) compared.push([text.verdict.shown, point(shown)]);
  return {
    drawn: { comparison: [...new Set(ranking.map(({ covariance }) => covariance))].map(line), compared },
    press({ at, unit }) {
      const distance = ({ k, score }: Compared): number => Math.hypot((k - at[0]) / unit[0], (score - at[1]) / unit[1]);
      openModel(
        view,
        ranking.reduce((nearest, own) => (distance(own) < distance(nearest) ? own : nearest)),
      );
    },
  };
}
