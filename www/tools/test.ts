/** `npm test`: every check. Name some to run only those: `npm test -- node browser`. */

import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { main as build } from "./build.ts";
import { rustfmt } from "./format.ts";
import { browser, ensureRust, TARGET } from "./setup.ts";
import { run, runPackage } from "./shell.ts";

function nodeTests(folder: string, env: Record<string, string> = {}): void {
  const files = readdirSync(folder).filter((name) => name.endsWith(".test.js"));
  run(
    process.execPath,
    [
      "--test",
      "--test-reporter=spec",
      `--test-concurrency=${availableParallelism()}`,
      ...files.map((name) => `${folder}/${name}`),
    ],
    env,
  );
}

const CHECKS: Record<string, () => void> = {
  lint(): void {
    ensureRust("component", ["clippy"]);
    rustfmt("--check");
    run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
    run("cargo", ["clippy", "--locked", "--workspace", "--target", TARGET, "--", "-D", "warnings"]);
    runPackage("@biomejs/biome/bin/biome", ["check", "--error-on-warnings"]);
  },
  rust: () => run("cargo", ["test", "--locked", "--workspace"]),
  node: () => nodeTests("tests/node"),
  browser: () => nodeTests("tests/browser", { MIXSCOPE_BROWSER: browser() }),
};

export async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !(name in CHECKS));
  if (unknown) throw new Error(`There is no check "${unknown}". Choose from: ${Object.keys(CHECKS).join(", ")}.`);
  // The build also runs tsc, which checks the types as it writes the declarations.
  await build();
  for (const [name, check] of Object.entries(CHECKS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    console.log(`\n== ${name} ==`);
    check();
  }
}
