/** Someone else's project, which knows nothing of this checkout. */

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import which from "which";

/** What is installed from here is the last commit, not the working files. */
export const REPOSITORY = pathToFileURL(process.cwd()).href;

export class Project {
  readonly folder: string;
  #path = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));

  constructor(folder: string) {
    this.folder = folder;
  }

  write(files: Record<string, string | object>): void {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
    }
  }

  /** Takes every folder with Rust in it off the `PATH`. */
  hideRust(): void {
    this.#path = this.#path.filter((path) => !which.sync("cargo", { path, nothrow: true }));
  }

  /** Returns what the program prints, and throws with that if it fails. */
  run(program: string, ...args: string[]): string {
    const env = { ...process.env, PATH: this.#path.join(delimiter) };
    try {
      return execFileSync(program, args, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" }).trim();
    } catch (error) {
      const { message, stdout } = error as Error & { stdout?: string };
      throw new Error(`${message}\n${stdout ?? ""}`);
    }
  }
}
