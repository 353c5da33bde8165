/** Running other programs. */

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

/** Runs a program with its output shown, and throws if it fails. */
export function run(program: string, args: string[], env: Record<string, string> = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) throw new Error(`Failed: ${[program, ...args].join(" ")}${error ? ` (${error.message})` : ""}`);
}

/** The same, while other work goes on. */
export async function runBeside(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const [status] = await once(spawn(program, args, { stdio: "inherit", env: { ...process.env, ...env } }), "exit");
  if (status !== 0) throw new Error(`Failed: ${[program, ...args].join(" ")}`);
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
