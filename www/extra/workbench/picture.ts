/** The workbench's run, as the element shows it: the library's numbers, drawn by the figures module. */

import type { Task } from "../../bridge/task.ts";
import { count } from "../../bridge/text.ts";
import type { Run } from "../../element/view.ts";
import type { Warning } from "../../lib/public.ts";
import { first } from "../first.ts";
import type { Chart } from "./chart.ts";
import { names, percent, quoted } from "./naming.ts";
import type { Doubts, Moment, Outcome } from "./session/outcome.ts";
import { text } from "./text.ts";

/** `columns` are the names of those that were fitted. */
export async function runOf(
  outcome: Task<Outcome>,
  columns: string[],
  chart: Chart | undefined,
): Promise<[Run, Doubts]> {
  const { failure, doubts, ...data } = await outcome.call((outcome) => outcome.describe());
  const { isRun, iterations } = data.run;
  const lastStep = 2 * (iterations.length - 1) + Number(failure !== undefined);
  const picture = await first.drawTable(
    { ...data, run: { ...data.run, ...chart?.drawn } },
    { code: "en", messages: {} },
  );
  const isForeign = !isRun && 2 * doubts.misfit > doubts.rowCount;
  const run: Run = {
    advance: async () => ({ lastStep, ended: true }),
    async show(step, { values }) {
      const moment = await outcome.call((outcome) => outcome.at(step));
      const [frame, accuracy] = await picture.call((picture) =>
        picture.show(step >> 1, moment.shares, moment.clusters, moment.profiles, values),
      );
      const blanks = {
        rows: count(moment.facts.rowCount ?? 0),
        columns: names(columns),
        // Only all of them is 100%.
        weights: moment.facts.weights?.map((share) => percent(share < 1 ? Math.min(share, 0.99) : 1)).join(", ") ?? "",
        step,
      };
      const trouble = step < lastStep ? "" : (failure ?? troubleOf(moment, columns));
      return {
        frame,
        facts: { ...moment.facts, accuracy },
        summary: (isRun ? text.summary : text.savedSummary)(blanks),
        trouble: isForeign ? text.warnings.foreign : trouble,
      };
    },
    async act(gesture) {
      if (gesture.name !== "k") return [{ name: gesture.name, numbers: [gesture.index] }];
      chart?.press(gesture);
      return [];
    },
    close() {
      outcome.close();
      picture.close();
    },
  };
  return [run, doubts];
}

function troubleOf({ warnings, ignoredColumns }: Moment, columns: string[]): string {
  const sentence = ({ code, component = 0, column, value }: Warning): string => {
    const cause = code !== "collapsed" || column === undefined ? code : value === undefined ? "dependent" : "same";
    const words = text.warnings[cause];
    return typeof words === "string"
      ? words
      : words({ component: component + 1, column: quoted(columns[column ?? 0] ?? ""), value: value ?? 0 });
  };
  const ignored = text.warnings.ignored({ columns: names(ignoredColumns.map((at) => columns[at] ?? "")) });
  return [...new Set(warnings.map(sentence)), ...(ignoredColumns.length > 0 ? [ignored] : [])].join(" ");
}
