/** `npm run format`. */

import { ensureRust } from "./setup.ts";
import { run, runPackage } from "./shell.ts";

export function main(): void {
  ensureRust("component", ["rustfmt"]);
  run("cargo", ["fmt"]);
  runPackage("@biomejs/biome/bin/biome", ["check", "--write"]);
}
