/** `npm run installs`: installs mixscope as its users do, in empty folders. Name some ways to try only those. */

import { main as build } from "./build.ts";
import { crate } from "./installs/crate.ts";
import { git, tarball } from "./installs/package.ts";
import { Project } from "./installs/project.ts";
import { bun, esbuild, node20, vitest } from "./installs/runtimes.ts";

type Way = (project: Project) => void | Promise<void>;

/** These install what is built here. */
const PACKED: Record<string, Way> = { tarball, node20, bun, vitest, esbuild };
const WAYS: Record<string, Way> = { ...PACKED, crate, git };

export async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !(name in WAYS));
  if (unknown) throw new Error(`There is no way "${unknown}". Choose from: ${Object.keys(WAYS).join(", ")}.`);
  const chosen = Object.entries(WAYS).filter(([name]) => names.length === 0 || names.includes(name));
  if (chosen.some(([name]) => name in PACKED)) await build();
  for (const [name, way] of chosen) {
    // After a failure the folder stays, to be looked at.
    const project = new Project();
    console.log(`\n== ${name}, in ${project.folder} ==`);
    await way(project);
    project.remove();
  }
}
