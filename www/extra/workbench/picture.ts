/** The workbench's run, as the element shows it: the library's numbers, drawn by the figures module. */

import type { Task } from "../../bridge/task.ts";
import { count } from "../../bridge/text.ts";
import type { Run } from "../../element/view.ts";
import type { Warning } from "../../lib/public.ts";
import { first } from "../first.ts";
import { names, quoted } from "./naming.ts";
import type { Moment, Outcome } from "./session/outcome.ts";
import { text } from "./text.ts";

/** `columns` are the names of those that were fitted. */
export async function runOf(outcome: Task<Outcome>, columns: string[]): Promise<Run> {
  const data = await outcome.call((outcome) => outcome.describe());
  const [{ failure }, { isRun, rowCount }] = [data, data.run];
  const lastStep = 2 * (data.run.iterations.length - 1) + Number(failure !== undefined);
  const picture = await first.drawTable(data);
  return {
    advance: async () => ({ lastStep, ended: true }),
    async show(step, { values }) {
      const moment = await outcome.call((outcome) => outcome.at(step));
      const [frame, accuracy] = await picture.call((picture) =>
        picture.show(step >> 1, moment.shares, moment.clusters, values),
      );
      const blanks = {
        rows: count(rowCount),
        columns: names(columns),
        weights: moment.facts.weights?.map(percent).join(", ") ?? "",
        step,
      };
      const trouble = step < lastStep ? "" : (failure ?? troubleOf(moment, columns));
      return {
        frame,
        facts: { ...moment.facts, accuracy },
        summary: (isRun ? text.summary : text.savedSummary)(blanks),
        trouble,
      };
    },
    act: async ({ name, index }) => [{ name, numbers: [index] }],
    close() {
      outcome.close();
      picture.close();
    },
  };
}

/** Only all of them is 100%. */
const percent = (share: number): string =>
  (share < 1 ? Math.min(share, 0.99) : 1).toLocaleString("en", { style: "percent" });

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
