/** Every word of the workbench's controls. The reader's notes are in `src/data/reader/text.rs`. */

import { text as shared } from "../../element/text.ts";
import type { Overview, Standing } from "./types.ts";

const count = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 0 });
const rows = (value: number): string => `${count(value)} row${value === 1 ? "" : "s"}`;
const megabytes = (bytes: number): string => `${count(Math.ceil(bytes / 1e6))} MB`;

export const text = {
  drop: "Drop a table or a saved model here",
  privacy: (most: number): string => `CSV or other text, up to ${megabytes(most)}. Nothing leaves your browser.`,
  pick: "Choose a file",
  paste: "or paste cells here",
  pasted: "pasted cells",
  givenRows: "This page’s rows",
  reading: (name: string): string => `Reading ${name}…`,
  notRead: (name: string, why: string): string => `Could not open ${name}. ${why}`,
  tooLarge: (size: number, most: number): string =>
    `The file has ${megabytes(size)}, and the limit is ${megabytes(most)}. Save fewer rows or columns.`,

  tally: ({ rowCount, keptCount }: Overview): string =>
    `${rows(rowCount)}${keptCount < rowCount ? `: ${count(keptCount)} used, ${count(rowCount - keptCount)} left out` : ""}`,
  preview: "The first rows, as they were read",
  line: "line",
  someColumns: (shown: number, all: number): string =>
    `Showing the first ${shown - 1} of ${count(all)} columns, and the last.`,
  showAll: "Show all",
  correct: "Correct the reading",
  automatic: (found: string | undefined): string => (found ? `found: ${found}` : "automatic"),

  labels: {
    separator: "Separator",
    decimal: "Decimal mark",
    header: "Header",
    skip: "Skip lines",
    encoding: "Encoding",
    family: "Family",
    threshold: "1 if above",
    labels: "Compare with",
    view: "View",
    x: "Across",
    y: "Up",
  },
  readings: {
    separator: { ",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces" },
    decimal: { ".": "point", ",": "comma" },
    header: { true: "yes", false: "no" },
  } as Record<"separator" | "decimal" | "header", Record<string, string>>,
  encodings: {
    "": "Unicode",
    "windows-1252": "Western",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    shift_jis: "Japanese (Shift JIS)",
    gb18030: "Chinese (GB)",
    big5: "Chinese (Big5)",
    "euc-kr": "Korean",
  },
  families: { gaussian: "Gaussian", bernoulli: "Bernoulli" },
  views: { matrix: "all pairs", pair: "one pair" },
  noLabels: "nothing",

  scoring: (name: string): string => `These rows are scored with ${name}. Open another table to score that.`,
  waiting: (name: string): string => `${name} is waiting for a table with its columns. The fit below is a new one.`,
  forgetModel: "Close the model",

  fitting: (rowCount: number): string => `Fitting ${rows(rowCount)}`,
  choose: "Let BIC choose",
  choosing: "Comparing models",
  cancel: "Cancel",
  cancelled: "The fit was cancelled.",

  verdict({ ranking, rowCount, mostComponents }: Standing, keptCount: number, family: string | null): string {
    const named = ([k, shape, score]: Standing["ranking"][number]): string =>
      `K = ${k}${family === "gaussian" ? `, ${shared.choices[shape] ?? shape}` : ""} (${count(score)})`;
    const [best, ...others] = ranking.slice(0, 3).map(named);
    if (!best) return "No model could be fitted to these rows.";
    return [
      `Of ${ranking.length} models, BIC is lowest for ${best}.`,
      others.length > 0 ? `Next: ${others.join("; ")}.` : "",
      rowCount < keptCount ? `They were compared on a sample of ${rows(rowCount)}.` : "",
      ranking[0]?.[0] === mostComponents ? "That is the largest K that was tried, so a larger one may be better." : "",
    ].join(" ");
  },

  components: "The components",
  component: "Component",
  weight: "Weight",
  mean: "mean",
  deviation: "standard deviation",
  chance: "chance of 1",
  restInModel: "The other columns are in the model’s JSON.",
  takeAway: "Take away the finished fit",
  csv: "Rows with clusters (CSV)",
  json: "Model (JSON)",
  python: "Python",
  savePython: "Save the Python",
};
