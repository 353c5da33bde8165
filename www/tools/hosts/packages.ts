/** Projects whose tools come from npm. */

import { cpSync, rmSync } from "node:fs";
import { installPacked, versionOf } from "../installs/pack.ts";
import { recentNode } from "../installs/programs.ts";
import type { Project } from "../installs/project.ts";

/** Returns the packages' versions. */
export function withPackages(project: Project, ...names: string[]): string {
  project.use(recentNode());
  project.write({ "package.json": { type: "module" } });
  installPacked(project, ...names);
  return names.map((name) => versionOf(project, name.replace(/@[\d.]+$/, ""))).join(", ");
}

/** Starts from one of Vite's own templates, with its compiler options and its scripts. */
export function fromTemplate(project: Project, framework: string): string {
  withPackages(project, "create-vite");
  project.run("npx", "create-vite", "app", "--template", `${framework}-ts`, "--no-interactive");
  cpSync(project.path("app"), project.folder, { recursive: true });
  rmSync(project.path("app"), { recursive: true });
  installPacked(project);
  return [framework, "vite", "typescript"].map((name) => versionOf(project, name)).join(", ");
}
