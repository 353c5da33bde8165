/** The npm package in pkg/. */

import { cpSync, writeFileSync } from "node:fs";
import { IMPORTS } from "../bridge/provided.ts";
import { bundleWith } from "./bundle.ts";
import { GENERATED } from "./generate.ts";
import { notices } from "./notices.ts";
import { runPackage } from "./shell.ts";

/** `beside` has the paths of the files in dist/ that the element may ask for. */
export async function buildPackage(beside: string[]): Promise<void> {
  const banner = { js: `/*!\n${notices("package").replaceAll("*/", "* /")}*/` };
  const options = { banner, minify: false, target: "es2022" };
  writeFileSync("pkg/index.js", await bundleWith("library", "www/lib", { ...options, format: "esm" }));
  // Node before 22 cannot `require` a module.
  writeFileSync("pkg/index.cjs", await bundleWith("library", "www/lib", { ...options, format: "cjs" }));

  // A bundler makes a chunk of each, which is fetched when it is first needed.
  const imports = beside.map((path) => `  "${path}": () => import("../dist/${path}"),\n`).join("");
  writeFileSync("pkg/imports.js", `Object.assign((globalThis[Symbol.for("${IMPORTS}")] ??= {}), {\n${imports}});\n`);
  writeFileSync("pkg/element.js", 'import "./imports.js";\nimport "../dist/mixscope.js";\n');

  runPackage("typescript/bin/tsc", []);
  for (const path of ["library/types.d.ts", "figures/types.d.ts", "settings.d.ts"])
    cpSync(`${GENERATED}/${path}`, `pkg/types/generated/${path}`);
  cpSync("www/element/frameworks.d.ts", "pkg/types/element/frameworks.d.ts");
}
