/** The lab, in dist/lab/ and dist/lab.zip. The package must be built first. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { BOOK, RECORD_BYTES } from "../element/mnist.ts";
import { loadLibrary } from "./bench/library.ts";
import { notebook } from "./lab/notebook.ts";
import { reference } from "./lab/reference.ts";
import { DIGITS_NOTICE } from "./notices.ts";

const PIXELS = Array.from({ length: 784 }, (_, pixel) => pixel);

/** A fixed local time, so that the same files always make the same archive. */
const MODIFIED = new Date(2000, 0, 1);

const read = (path: string): string => readFileSync(path, "utf8");
const csv = (rows: (number | string)[][]): string => rows.map((row) => `${row.join()}\n`).join("");

/** For each image, its label and then its pixels. `pack-mnist.ts` describes the format. */
function labelledDigits(): number[][] {
  const bytes = gunzipSync(readFileSync(`www/data/${BOOK.name}.gz`));
  return Array.from({ length: BOOK.count }, (_, image) => {
    const record = bytes.subarray(image * RECORD_BYTES);
    return [record.readUint8(0), ...PIXELS.map((pixel) => (record.readUint8(1 + (pixel >> 3)) >> (pixel & 7)) & 1)];
  });
}

export async function buildLab(): Promise<void> {
  const library = await loadLibrary();
  const script = read("www/lab/lab.py");
  const faithful = read("www/data/faithful.csv");
  const labelled = labelledDigits();
  const digits = labelled.map((row) => row.slice(1));
  const files = Object.entries({
    "README.md": `${read("www/lab/README.md")}\n${DIGITS_NOTICE.trim()}\n`,
    LICENSE: read("LICENSE"),
    "em-lab.ipynb": notebook(script, "student"),
    "em-lab-solution.ipynb": notebook(script, "solution"),
    "check.py": read("www/lab/check.py"),
    "reference.json": JSON.stringify(reference(library, library.readTable(faithful).rows, digits)),
    "faithful.csv": faithful,
    "digits.csv": csv([["label", ...PIXELS.map((pixel) => `pixel${pixel}`)], ...labelled]),
    "sample-images.txt": csv(digits),
  });

  mkdirSync("dist/lab", { recursive: true });
  for (const [name, text] of files) writeFileSync(`dist/lab/${name}`, text);
  const entries = Object.fromEntries(files.map(([name, text]) => [`lab/${name}`, strToU8(text)]));
  writeFileSync("dist/lab.zip", zipSync(entries, { mtime: MODIFIED }));
}
