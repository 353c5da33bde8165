/** Someone else's project, which knows nothing of this checkout. */

import type { ChildProcess } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import which from "which";

/** What is installed from here is the last commit, not the working files. */
export const REPOSITORY = pathToFileURL(process.cwd()).href;

export type Files = Record<string, string | Uint8Array | object>;

/** What a program needs in order to be found and to run. */
export interface Environment {
  /** They go at the front of the `PATH`. */
  folders?: string[];
  variables?: Record<string, string>;
}

export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "mixscope-"));
  #path = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  /** Windows spells `PATH` in other ways, and `npm run` adds variables that describe this checkout. */
  #variables = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(path|npm_(package|lifecycle)_.*)$/i.test(name)),
  );

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content));
    }
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, maxRetries: 3 });
  }

  use({ folders = [], variables }: Environment): void {
    this.#path.unshift(...folders);
    Object.assign(this.#variables, variables);
  }

  /** Takes every folder with Rust in it off the `PATH`. */
  hideRust(): void {
    this.#path = this.#path.filter((path) => !which.sync("cargo", { path, nothrow: true }));
  }

  /** Returns what the program prints, and throws with that if it fails. */
  run(program: string, ...args: string[]): string {
    return this.runWithin(Infinity, program, ...args);
  }

  /** The same, for a program that might never exit. */
  runWithin(seconds: number, program: string, ...args: string[]): string {
    const limit = seconds < Infinity && { timeout: 1000 * seconds };
    const options = { ...this.#options(), ...limit, encoding: "utf8", maxBuffer: Infinity } as const;
    const { status, error, stdout, stderr } = spawn.sync(program, args, options);
    if (status === 0 && !error) return stdout.trim();
    throw new Error(
      [`Failed: ${[program, ...args].join(" ")}`, error?.message, stderr, stdout].filter(Boolean).join("\n"),
    );
  }

  /** Starts a server, which the caller must stop. */
  start(program: string, ...args: string[]): ChildProcess {
    return spawn(program, args, { ...this.#options(), stdio: ["ignore", "ignore", "pipe"] });
  }

  #options(): { cwd: string; env: NodeJS.ProcessEnv } {
    return { cwd: this.folder, env: { ...this.#variables, PATH: this.#path.join(delimiter) } };
  }
}
