/** scikit-learn and numpy, in one Python process that lasts for the run and is idle while we are timed. */

import { type ChildProcessByStdio, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { Data } from "./data.ts";
import { peerEnvironment } from "./environment.ts";
import type { Files } from "./files.ts";
import { TIMING, type Timed } from "./timing.ts";

export class Python {
  static readonly ADVICE =
    "To time the Python peers too: pip install numpy scikit-learn threadpoolctl pandas (for python3, or set MIXSCOPE_PYTHON).";

  versions = "";
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #lines: AsyncIterator<string>;
  readonly #files: Files;

  /** `undefined` if Python or one of the packages is missing. */
  static async start(files: Files): Promise<Python | undefined> {
    const python = new Python(files);
    python.versions = (await python.#readLine()) ?? "";
    return python.versions ? python : undefined;
  }

  private constructor(files: Files) {
    const env = peerEnvironment();
    const program = env.MIXSCOPE_PYTHON || "python3";
    this.#child = spawn(program, ["www/tools/bench/peers/python.py"], { env, stdio: ["pipe", "pipe", "inherit"] });
    // A process that never started, or has died, shows as the end of its output.
    for (const emitter of [this.#child, this.#child.stdin]) emitter.on("error", () => {});
    this.#lines = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    this.#files = files;
  }

  /** Runs one of the tasks in peers/python.py on these rows. */
  async time<Answer = number>(task: string, data: Data, settings: object): Promise<Timed<Answer>> {
    this.#child.stdin.write(`${JSON.stringify({ task, file: this.#files.of(data), timing: TIMING, settings })}\n`);
    const line = await this.#readLine();
    if (line === undefined) throw new Error(`Python stopped during the task "${task}".`);
    return JSON.parse(line);
  }

  close(): void {
    this.#child.stdin.end();
  }

  async #readLine(): Promise<string | undefined> {
    return (await this.#lines.next()).value;
  }
}
