/** The tarball of what was last built, and its place in a project. */

import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.ts";
import type { Project } from "./project.ts";

const FOLDER = ".tools/packed";

let tarball: string | undefined;

function pack(): string {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", FOLDER]);
  return join(FOLDER, ...readdirSync(FOLDER));
}

/** Installs mixscope, and the latest of some other packages. */
export function installPacked(project: Project, ...others: string[]): void {
  tarball ??= pack();
  copyFileSync(tarball, project.path("mixscope.tgz"));
  project.run("npm", "install", "--no-audit", "--no-fund", "./mixscope.tgz", ...others);
}

/** Such as "vite 8.0.1". */
export const versionOf = (project: Project, name: string): string =>
  `${name} ${JSON.parse(project.read(`node_modules/${name}/package.json`)).version}`;
