/** Each component across the columns, as lines of bars. The columns that separate the components best come first. */

import type { Language } from "../../../bridge/text.ts";
import type { Line, Profiles } from "../../../generated/figures/types.js";
import type { Cell, Mixture } from "../../../lib/public.ts";
import { percent, written } from "../naming.ts";
import { textIn } from "../text.ts";
import { covariancesOf } from "./axes.ts";
import { categoriesOf } from "./cleaning.ts";
import type { Dataset } from "./dataset.ts";

const MOST_LINES = 80;
const MOST_CATEGORIES = 10;
/** More lines than this are set in two tables. */
const MOST_IN_ONE = 10;

/** The order and the scales are those of the run's `last` mixture, so that only the bars move. */
export function profiler(language: Language, data: Dataset, last: Mixture<Cell>): (mixture: Mixture<Cell>) => Profiles {
  const text = textIn(language);
  const separation = last.separation();
  const order = [...separation.keys()].sort((a, b) => (separation[b] as number) - (separation[a] as number));
  const drawers = order.slice(0, MOST_LINES).map((place) => drawerOf(language, data, last, place));
  let lineCount = 0;
  const ends = drawers.map((draw) => (lineCount += draw(last).length)).filter((end) => end <= MOST_LINES);
  const total = ends.at(-1) ?? 0;
  const split = total > MOST_IN_ONE ? ends.findIndex((end) => 2 * end >= total) + 1 : ends.length;
  const note = [
    ends.length < order.length ? text.profile.some({ shown: ends.length, all: order.length }) : text.profile.all,
    data.kinds.includes("measurement") ? text.profile[data.plan.outliers ? "scales" : "spreads"] : "",
  ].join(" ");
  const tables = [drawers.slice(0, split), drawers.slice(split, ends.length)].filter(({ length }) => length > 0);
  return (mixture) => [tables.map((table) => parted(table.map((draw) => draw(mixture)))), note];
}

/** A column of one line must not pass for a category of the column above it. */
function parted(columns: Line[][]): Line[] {
  const isAfterCategories = (at: number): boolean => (columns[at - 1]?.length ?? 0) > 1;
  return columns.flatMap((lines, at) =>
    lines.length === 1 && isAfterCategories(at) ? [{ label: "", bars: [] }, ...lines] : lines,
  );
}

function drawerOf(
  language: Language,
  { titles, kinds }: Dataset,
  last: Mixture<Cell>,
  place: number,
): (mixture: Mixture<Cell>) => Line[] {
  const label = language.say(titles[place] ?? "");
  const means = ({ means }: Mixture<Cell>): number[] => means.map((mean) => mean[place] as number);
  const chances = (label: string, all: number[]): Line => ({
    label,
    bars: all.map((own) => [0, own, percent(language, own)]),
  });

  const [categories, final = []] = categoriesOf(last, place) ?? [];
  if (categories) {
    const highest = (at: number): number => Math.max(...final.map((own) => own[at] as number));
    const shown = [...categories.keys()]
      .sort((a, b) => highest(b) - highest(a))
      .slice(0, MOST_CATEGORIES)
      .sort((a, b) => a - b);
    return (mixture) => {
      const [, now = []] = categoriesOf(mixture, place) ?? [];
      return [
        { label, bars: [] },
        ...shown.map((at) =>
          chances(
            language.say(categories[at] ?? ""),
            now.map((own) => own[at] as number),
          ),
        ),
      ];
    };
  }
  if (kinds[place] === "flag") return (mixture) => [chances(label, means(mixture))];

  const spans = (mixture: Mixture<Cell>): [from: number, to: number, mean: number][] => {
    const entry = covariancesOf(mixture);
    return means(mixture).map((mean, k) => {
      const deviation = Math.sqrt(entry(k, place, place));
      return kinds[place] === "count" ? [0, mean, mean] : [mean - deviation, mean + deviation, mean];
    });
  };
  const [least, most] = [Math.min(...spans(last).flat()), Math.max(...spans(last).flat())];
  const share = (value: number): number => Math.min(1, Math.max(0, (value - least) / (most - least) || 0));
  return (mixture) => [
    {
      label,
      bars: spans(mixture).map(([from, to, mean]) => [share(from), share(to), written(language, mean, most - least)]),
    },
  ];
}
