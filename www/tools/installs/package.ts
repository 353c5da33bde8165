/** The npm package, from a tarball and from git. */

import { ok, strictEqual } from "node:assert";
import { cpSync } from "node:fs";
import { FITS, MEANS, PROGRAM } from "./fits.ts";
import { installPacked } from "./pack.ts";
import { checkPages, pageWith } from "./pages.ts";
import { type Project, REPOSITORY } from "./project.ts";

const FILES = { "package.json": { type: "module" }, "main.js": PROGRAM };

export async function tarball(project: Project): Promise<void> {
  project.hideRust();
  project.write(FILES);
  installPacked(project, "typescript", "vite");
  checkInstalled(project);
  checkTypes(project);

  const page = (script: string): string => pageWith(`<script src="/mixscope/mixscope.js"></script>${script}`);
  project.write({
    "index.html": page('<script type="module" src="/main.js"></script>'),
    "public/plain.html": page(
      `<script>mixscope.ready.then(async () => { const { fit, fitAsync } = mixscope; ${FITS} })</script>`,
    ),
  });
  cpSync(project.path("node_modules/mixscope/dist"), project.path("public/mixscope"), { recursive: true });
  project.run("npx", "vite", "build");
  await checkPages(project.folder, MEANS);
}

export function git(project: Project): void {
  console.log("npm builds the package from nothing, which takes several minutes.");
  project.write(FILES);
  project.run("npm", "install", `git+${REPOSITORY}`);
  checkInstalled(project);
}

function checkInstalled(project: Project): void {
  strictEqual(project.run("node", "main.js"), MEANS);
  ok(project.read("node_modules/mixscope/dist/LICENSES.txt").includes("plotters"));
  console.log("It installs with its licence notices, and fits in Node.");
}

function checkTypes(project: Project): void {
  project.write({ "typed.ts": `${PROGRAM}\n// @ts-expect-error\nfit(rows, { k: "two" });` });
  for (const [module, moduleResolution] of [
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ]) {
    const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, noEmit: true, types: [] };
    project.write({ "tsconfig.json": { compilerOptions, files: ["typed.ts"] } });
    project.run("npx", "tsc");
    console.log(`Its types check under ${moduleResolution} resolution.`);
  }
}
