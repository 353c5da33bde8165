/** `npm run hosts`: follows each recipe of docs/hosts.md in a real project. Name some hosts to try only those. */

import { deepStrictEqual } from "node:assert";
import { main as build } from "./build.ts";
import { APPS } from "./hosts/apps.ts";
import { DECKS } from "./hosts/decks.ts";
import { follow, type Host } from "./hosts/host.ts";
import { NOTEBOOKS } from "./hosts/notebooks.ts";
import { MANUAL, type Recipe, readRecipes } from "./hosts/recipes.ts";
import { SITES } from "./hosts/sites.ts";
import { Project } from "./installs/project.ts";

/** Each has the name of its heading in the manual, as a link would write it. */
const HOSTS: Record<string, Host> = { ...SITES, ...DECKS, ...APPS, ...NOTEBOOKS };

export async function main(names: string[]): Promise<void> {
  const all = Object.keys(HOSTS);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new Error(`There is no host "${unknown}". Choose from: ${all.join(", ")}.`);
  const recipes = readRecipes();
  const unmatched = [...all, ...recipes.keys()].filter((name) => !(all.includes(name) && recipes.has(name)));
  deepStrictEqual(unmatched, [], `A host needs both a recipe in ${MANUAL} and a check: ${unmatched.join(", ")}.`);
  await build();

  const failed: string[] = [];
  for (const name of names.length > 0 ? names : all) {
    const [project, start] = [new Project(), Date.now()];
    console.log(`\n== ${name}, in ${project.folder} ==`);
    try {
      await follow(recipes.get(name) as Recipe, HOSTS[name] as Host, project);
      project.remove();
      console.log(`It works (${Math.round((Date.now() - start) / 1000)} s).`);
    } catch (error) {
      // The folder stays, to be looked at.
      console.error(error instanceof Error ? error.message : error);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Error(`Failed: ${failed.join(", ")}.`);
}
