/** The workbench's run, as the element shows it: the library's numbers, drawn by the figures module. */

import type { Task } from "../../bridge/task.ts";
import type { Language } from "../../bridge/text.ts";
import type { Run } from "../../element/view.ts";
import type { Warning } from "../../lib/public.ts";
import { first } from "../first.ts";
import type { Chart } from "./chart.ts";
import { names, percent, quoted } from "./naming.ts";
import type { Doubts, Moment, Outcome } from "./session/outcome.ts";
import { type Name, type Text, textIn } from "./text.ts";

/** `columns` are the names of those that were fitted. */
export async function runOf(
  language: Language,
  outcome: Task<Outcome>,
  columns: Name[],
  chart: Chart | undefined,
): Promise<[Run, Doubts]> {
  const text = textIn(language);
  const { failure, doubts, ...data } = await outcome.call((outcome) => outcome.describe());
  const { isRun, iterations } = data.run;
  const lastStep = 2 * (iterations.length - 1) + Number(failure !== undefined);
  const picture = await first.drawTable({ ...data, run: { ...data.run, ...chart?.drawn } }, language.catalogue);
  const isForeign = !isRun && 2 * doubts.misfit > doubts.rowCount;
  const run: Run = {
    advance: async () => ({ lastStep, ended: true }),
    async show(step, { values }) {
      const moment = await outcome.call((outcome) => outcome.at(step));
      const [frame, accuracy] = await picture.call((picture) =>
        picture.show(step >> 1, moment.shares, moment.clusters, moment.profiles, values),
      );
      const blanks = {
        rows: language.count(moment.facts.rowCount ?? 0),
        columns: names(columns),
        // Only all of them is 100%.
        weights:
          moment.facts.weights
            ?.map((share) => percent(language, share < 1 ? Math.min(share, 0.99) : 1))
            .join(language.marks.separator) ?? "",
        step,
      };
      const trouble = step < lastStep ? "" : (failure ?? troubleOf(text, moment, columns));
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

function troubleOf(text: Text, { warnings, ignoredColumns }: Moment, columns: Name[]): string {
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
