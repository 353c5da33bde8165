/** `npm run installs`: installs mixscope as its users do, in empty folders. Name some ways to try only those. */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crate } from "./installs/crate.ts";
import { git, tarball } from "./installs/package.ts";
import { Project } from "./installs/project.ts";

const WAYS: Record<string, (project: Project) => void | Promise<void>> = { tarball, crate, git };

export async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !(name in WAYS));
  if (unknown) throw new Error(`There is no way "${unknown}". Choose from: ${Object.keys(WAYS).join(", ")}.`);
  for (const [name, way] of Object.entries(WAYS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    // After a failure the folder stays, to be looked at.
    const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
    console.log(`\n== ${name}, in ${folder} ==`);
    await way(new Project(folder));
    rmSync(folder, { recursive: true });
  }
}
