/** "Let BIC choose". */

import { proxy } from "comlink";
import { openModel } from "./chart.ts";
import { problemOf } from "./problem.ts";
import { rowsKey } from "./session/plan.ts";
import { optionsOf, type State } from "./state.ts";
import { textIn } from "./text.ts";
import { Work } from "./work.ts";

/** Compares every K and covariance, and then shows the winner's run. */
export async function chooseByBic(state: State): Promise<void> {
  const table = state.table;
  if (!table || state.choosing) return;
  const work = new Work((language) => textIn(language).choosing, state.view.render);
  [state.choosing, state.problem] = [work, undefined];
  state.view.render();
  const key = rowsKey(table.overview.plan);
  const isWanted = (): boolean =>
    !work.isCancelled &&
    state.table === table &&
    rowsKey(table.overview.plan) === key &&
    state.view.element.isConnected;
  const watch = (share: number): boolean => {
    const hasMoved = work.share !== share;
    work.share = share;
    if (hasMoved) state.view.render();
    return isWanted();
  };
  try {
    const comparison = await table.task.call((session) =>
      session.compare(optionsOf(state.view.settings), proxy(watch)),
    );
    const [winner] = comparison.ranking;
    if (!winner || !isWanted()) return;
    state.comparison = comparison;
    openModel(state.view, winner);
    state.view.reload();
  } catch (error) {
    if (isWanted()) state.problem = problemOf(error);
  } finally {
    work.end();
    state.choosing = undefined;
    state.view.render();
  }
}
