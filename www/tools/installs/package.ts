/** The npm package, from a tarball and from git. */

import { ok, strictEqual } from "node:assert";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.ts";
import { checkPages } from "./pages.ts";
import { type Project, REPOSITORY } from "./project.ts";

/** Both fits find the means 2 and 12. */
const FITS = `const rows = [1, 2, 3, 11, 12, 13];
const models = [fit(rows, { k: 2 }), await fitAsync(rows, { k: 2 })];
console.log(models.map(({ means }) => means.flat().map(Math.round).sort((a, b) => a - b)).join(" "));`;
const MEANS = "2,12 2,12";

/** It is JavaScript and strict TypeScript alike. */
const PROGRAM = `import { fit, fitAsync } from "mixscope";\n${FITS}`;

/** The digits need a data file, and the workbench the second script. */
const FIGURES =
  '<script src="/mixscope/mixscope.js"></script><mix-scope figure="digits"></mix-scope><mix-scope figure="workbench"></mix-scope>';

export async function tarball(project: Project): Promise<void> {
  run("npm", ["pack", "--silent", "--pack-destination", project.folder]);
  project.hideRust();
  install(project, `./${readdirSync(project.folder)[0]}`);
  project.run("npm", "install", "typescript", "vite");
  checkTypes(project);

  const page = (body: string): string => `<!doctype html><link rel="icon" href="data:,">${FIGURES}${body}`;
  project.write({
    "index.html": page('<script type="module" src="/main.js"></script>'),
    "public/plain.html": page(
      `<script>mixscope.ready.then(async () => { const { fit, fitAsync } = mixscope; ${FITS} })</script>`,
    ),
  });
  // As docs/embedding.md says.
  cpSync(join(project.folder, "node_modules/mixscope/dist"), join(project.folder, "public/mixscope"), {
    recursive: true,
  });
  project.run("npx", "vite", "build");
  await checkPages(project.folder, MEANS);
}

export function git(project: Project): void {
  console.log("npm builds the package from nothing, which takes several minutes.");
  install(project, `git+${REPOSITORY}`);
}

function install(project: Project, source: string): void {
  project.write({ "package.json": { type: "module" }, "main.js": PROGRAM });
  project.run("npm", "install", source);
  strictEqual(project.run("node", "main.js"), MEANS);
  const notices = readFileSync(join(project.folder, "node_modules/mixscope/dist/LICENSES.txt"), "utf8");
  ok(notices.includes("plotters"));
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
