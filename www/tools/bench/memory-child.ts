/** The process that `peakMemory` starts. */

import { existsSync, readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import type { FitOptions } from "../../lib/types.ts";
import type { DataFile } from "./files.ts";
import { loadLibrary } from "./library.ts";

/** On Linux `maxRSS` starts from the parent's size, so ask for this process's own high-water mark. */
function peakBytes(): number {
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
}

const { file, options } = (await json(process.stdin)) as { file: DataFile; options: FitOptions };
const bytes = readFileSync(file.path);
const values = file.type === "uint8" ? bytes : new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
const before = process.memoryUsage.rss();
const model = (await loadLibrary()).fit({ values, columnCount: file.columnCount }, options);
console.log(JSON.stringify({ bytes: peakBytes() - before, model }));
