/** `npm run format`. */

import { readdirSync } from "node:fs";
import { ensureRust } from "./setup.ts";
import { run, runPackage } from "./shell.ts";

/** It names every file, because `cargo fmt` does not find the modules that a macro declares. */
export function rustfmt(...options: string[]): void {
  ensureRust("component", ["rustfmt"]);
  const files = ["src", "tests", "examples"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`),
  );
  run("rustfmt", ["--edition", "2024", ...options, ...files.filter((path) => path.endsWith(".rs"))]);
}

export function main(): void {
  rustfmt();
  runPackage("@biomejs/biome/bin/biome", ["check", "--write"]);
}
