/** Running other programs. On Windows `npm` and `npx` are batch files, which Node's own `spawn` refuses. */

import { once } from "node:events";
import spawn from "cross-spawn";

/** Runs a program with its output shown, and throws if it fails. */
export function run(program: string, args: string[], env: Record<string, string> = {}): void {
  const { status, error } = spawn.sync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) throw new Error(`Failed: ${[program, ...args].join(" ")}${error ? ` (${error.message})` : ""}`);
}

/** The same, while other work goes on. */
export async function runBeside(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const [status] = await once(spawn(program, args, { stdio: "inherit", env: { ...process.env, ...env } }), "exit");
  if (status !== 0) throw new Error(`Failed: ${[program, ...args].join(" ")}`);
}

/** What a program prints, or `undefined` if it is missing or fails. */
export function outputOf(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawn.sync(program, args, { encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs a script from an installed npm package. */
export function runPackage(script: string, args: string[]): void {
  run(process.execPath, [`node_modules/${script}`, ...args]);
}
