/** What a host is, and how its recipe is followed. */

import { cpSync } from "node:fs";
import type { Project } from "../installs/project.ts";
import { Reader } from "./reader.ts";
import type { Recipe } from "./recipes.ts";

export interface Host {
  /** Makes the project that the manual's reader already has. Returns the versions of its tools. */
  setUp(project: Project, reader: Reader): string | Promise<string>;
  /** Uses what the recipe has built, and throws if it is wrong. */
  check(project: Project, reader: Reader): Promise<void>;
}

export async function follow(recipe: Recipe, host: Host, project: Project): Promise<void> {
  const reader = await Reader.start(project.path("screenshot.png"));
  try {
    console.log(await host.setUp(project, reader));
    if (recipe.dist) cpSync("dist", project.path(recipe.dist), { recursive: true });
    project.write(recipe.files);
    for (const [program = "", ...args] of recipe.commands) project.run(program, ...args);
    await host.check(project, reader);
    if (reader.errors.length > 0) throw new Error("The page logged errors.");
  } catch (error) {
    for (const message of reader.errors) console.error(`In the page: ${message}`);
    throw error;
  } finally {
    await reader.leave();
  }
}
