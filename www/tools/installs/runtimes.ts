/** The npm package under other runtimes, test runners and bundlers. */

import { strictEqual } from "node:assert";
import { FIND, FITS, IMPORT, MEANS, PROGRAM } from "./fits.ts";
import { installPacked, versionOf } from "./pack.ts";
import { checkBundle } from "./pages.ts";
import { oldestNode, recentNode } from "./programs.ts";
import type { Project } from "./project.ts";

/** A worker that is left running would keep a script alive for ever. */
const EXIT_SECONDS = 60;

const ELEMENT = 'import "mixscope/element";';
const WITHOUT_TOP_LEVEL_AWAIT = `(async () => { ${FITS} })();`;

function install(project: Project, files: Record<string, string>, ...packages: string[]): void {
  project.write({ "package.json": { type: "module" }, ...files });
  installPacked(project, ...packages);
}

export function node20(project: Project): void {
  project.use(oldestNode());
  install(project, {
    "main.cjs": `const { fit, fitAsync } = require("mixscope");\n${WITHOUT_TOP_LEVEL_AWAIT}`,
    "server.js": `${ELEMENT}\n${PROGRAM}`,
  });
  const version = project.run("node", "--version");
  strictEqual(project.runWithin(EXIT_SECONDS, "node", "main.cjs"), MEANS);
  // From 20.19 Node requires the ES module itself. This flag makes it take the CommonJS file, as earlier ones do.
  if (project.run("node", "--print", "process.features.require_module") === "true")
    strictEqual(project.runWithin(EXIT_SECONDS, "node", "--no-experimental-require-module", "main.cjs"), MEANS);
  console.log(`Node ${version} can require it.`);
  strictEqual(project.runWithin(EXIT_SECONDS, "node", "server.js"), MEANS);
  console.log("Importing the element there is harmless.");
}

export function bun(project: Project): void {
  install(project, { "main.js": PROGRAM }, "bun");
  project.use({ folders: [project.path("node_modules/.bin")] });
  strictEqual(project.runWithin(EXIT_SECONDS, "bun", "main.js"), MEANS);
  console.log(`It fits in ${versionOf(project, "bun")}, which then exits.`);
}

export function vitest(project: Project): void {
  project.use(recentNode());
  const test = `import { expect, test } from "vitest";\n${IMPORT}\n${ELEMENT}
test("fits beside a document", async () => {
  expect(navigator.userAgent).toContain("jsdom");
  ${FIND}
  expect(found).toBe("${MEANS}");
});`;
  install(project, { "fit.test.js": test }, "vitest", "jsdom");
  project.runWithin(EXIT_SECONDS, "npx", "vitest", "run", "--environment", "jsdom");
  console.log(
    `Both imports load, and it fits, in ${versionOf(project, "vitest")} with ${versionOf(project, "jsdom")}.`,
  );
}

export async function esbuild(project: Project): Promise<void> {
  install(project, { "main.js": `${IMPORT}\n${ELEMENT}\n${WITHOUT_TOP_LEVEL_AWAIT}` }, "esbuild");
  project.run("npx", "esbuild", "main.js", "--bundle", "--outfile=bundle.js");
  await checkBundle(project, "bundle.js", MEANS);
  console.log(`It fits and draws in the default format of ${versionOf(project, "esbuild")}.`);
}
