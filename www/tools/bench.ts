/** `npm run bench`: our times beside the peers'. Name some sections to run only those: `npm run bench -- fit --seed 3`. */

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Files } from "./bench/files.ts";
import { loadLibrary } from "./bench/library.ts";
import { Python } from "./bench/python.ts";
import type { Bench, Section } from "./bench/section.ts";
import { calls } from "./bench/sections/calls.ts";
import { choice } from "./bench/sections/choice.ts";
import { cores } from "./bench/sections/cores.ts";
import { families } from "./bench/sections/families.ts";
import { fit } from "./bench/sections/fit.ts";
import { iteration } from "./bench/sections/iteration.ts";
import { page } from "./bench/sections/page.ts";
import { reading } from "./bench/sections/reading.ts";
import { scaling } from "./bench/sections/scaling.ts";
import { search } from "./bench/sections/search.ts";
import { shapes } from "./bench/sections/shapes.ts";
import { tables } from "./bench/sections/tables.ts";
import { whole } from "./bench/sections/whole.ts";
import { markdown } from "./bench/table.ts";
import { main as build } from "./build.ts";

/** To add a section, write one file in bench/sections/ and name it here. */
const SECTIONS: Record<string, Section> = {
  iteration,
  fit,
  search,
  tables,
  choice,
  cores,
  calls,
  reading,
  shapes,
  whole,
  families,
  scaling,
  page,
};

export async function main(args: string[]): Promise<void> {
  const { sections, seed, paths } = parse(args);
  await build();
  const library = await loadLibrary();
  const files = new Files(mkdtempSync(join(tmpdir(), "mixscope-bench-")));
  const python = await Python.start(files);
  try {
    console.log(`\n${cpus()[0]?.model ?? process.arch}, Node ${process.versions.node}, seed ${seed}.`);
    console.log(python ? `Peers: ${python.versions}. A ratio is the peer's time over ours.` : Python.ADVICE);
    for (const [name, section] of sections) {
      console.log(`\n## ${name}`);
      for await (const table of section({ library, seed, paths, files, python })) console.log(`\n${markdown(table)}`);
    }
  } finally {
    python?.close();
    rmSync(files.folder, { recursive: true, force: true });
  }
}

function parse(args: string[]): { sections: [string, Section][] } & Pick<Bench, "seed" | "paths"> {
  const { values, positionals: names } = parseArgs({
    args,
    allowPositionals: true,
    options: { seed: { type: "string" }, tables: { type: "string" }, against: { type: "string" } },
  });
  const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown !== undefined) {
    throw new Error(`There is no section "${unknown}". Choose from: ${Object.keys(SECTIONS).join(", ")}.`);
  }
  const { seed = "0" } = values;
  if (!/^\d{1,9}$/.test(seed))
    throw new Error(`The seed must be a whole number of at most 9 digits, but is "${seed}".`);
  const sections = Object.entries(SECTIONS).filter(([name]) => names.length === 0 || names.includes(name));
  // npm leaves the folder in which the command was typed.
  const pathOf = (given?: string): string | undefined => given && resolve(process.env.INIT_CWD ?? "", given);
  return { sections, seed: Number(seed), paths: { tables: pathOf(values.tables), against: pathOf(values.against) } };
}
