import type { Files } from "./files.ts";
import type { Library } from "./library.ts";
import type { Python } from "./python.ts";
import type { Table } from "./table.ts";

/** What every section is given. */
export interface Bench {
  library: Library;
  seed: number;
  /** The folder of `--tables`, and the other build of `--against`. */
  paths: Record<"tables" | "against", string | undefined>;
  files: Files;
  /** Missing if the Python peers are not installed. */
  python: Python | undefined;
}

/** Yields each table as soon as it is measured, and throws at a wrong answer. */
export type Section = (bench: Bench) => AsyncIterable<Table>;
