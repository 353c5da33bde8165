/** Running other programs. */

import { spawnSync } from "node:child_process";

/** Runs a program with its output shown, and throws if it fails. */
export function run(program: string, args: string[], env: Record<string, string> = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) throw new Error(`Failed: ${[program, ...args].join(" ")}${error ? ` (${error.message})` : ""}`);
}

/** What a program prints, or `undefined` if it is missing or fails. */
export function outputOf(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs a script from an installed npm package. */
export function runPackage(script: string, args: string[]): void {
  run(process.execPath, [`node_modules/${script}`, ...args]);
}
