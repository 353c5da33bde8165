/** Results as Markdown tables that also line up in a terminal. */

export interface Table {
  caption: string;
  /** Cells by heading. A column that is `undefined` all the way down, as a missing peer's is, is left out. */
  rows: Row[];
}

export type Row = Record<string, string | undefined>;

export function markdown({ caption, rows }: Table): string {
  const headings = [...new Set(rows.flatMap(Object.keys))].filter((name) => rows.some((row) => row[name]));
  const columns = headings.map((heading) => {
    const cells = rows.map((row) => row[heading] ?? "");
    const width = Math.max(3, heading.length, ...cells.map((cell) => cell.length));
    const numeric = cells.every((cell) => /^(-?[\d.,]+×?|noise|)$/.test(cell));
    const rule = numeric ? ":".padStart(width, "-") : "-".repeat(width);
    return [heading, rule, ...cells].map((cell) => (numeric ? cell.padStart(width) : cell.padEnd(width)));
  });
  const line = (at: number): string => `| ${columns.map((column) => column[at]).join(" | ")} |`;
  return [caption, "", ...Array.from({ length: rows.length + 2 }, (_, at) => line(at))].join("\n");
}

/** A measurement to three digits. A difference of two times can fall to zero or below on a busy machine. */
export function figure(value: number | undefined): string | undefined {
  if (value === undefined) return undefined;
  return value > 0 ? value.toLocaleString("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 }) : "noise";
}

export function ratio(above: number | undefined, below: number): string | undefined {
  if (above === undefined) return undefined;
  return above > 0 && below > 0 ? `${(above / below).toFixed(2)}×` : "noise";
}

/** The cells for our time, each peer's, and the ratio to the fastest peer, with the ratio aimed for if there is one. */
export function comparison(ours: number, peers: Record<string, number | undefined>, goal?: number): Row {
  const times = Object.values(peers).filter((time) => time !== undefined);
  const fastest = times.length > 0 ? Math.min(...times) : undefined;
  return {
    mixscope: figure(ours),
    ...Object.fromEntries(Object.entries(peers).map(([name, time]) => [name, figure(time)])),
    ratio: ratio(fastest, ours),
    goal: goal && fastest !== undefined ? verdict(`${goal}×`, ours > 0 && fastest >= goal * ours) : undefined,
  };
}

/** A missed goal is shown but does not fail the run, since times depend on the machine. */
export function verdict(goal: string, met: boolean): string {
  return `${goal}, ${met ? "met" : "missed"}`;
}
