import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Data } from "./data.ts";

/** Rows on disk, row-major and little-endian. */
export interface DataFile {
  path: string;
  type: "float64" | "uint8";
  columnCount: number;
}

/** A temporary folder, through which other processes get the very bytes that we are timed on. */
export class Files {
  readonly #written = new WeakMap<Data, DataFile>();
  #count = 0;

  constructor(readonly folder: string) {}

  /** The file of these rows, written on first use. */
  of(data: Data): DataFile {
    let file = this.#written.get(data);
    if (!file) {
      const { values, columnCount } = data;
      const path = join(this.folder, `${this.#count++}.bin`);
      file = { path, type: values instanceof Uint8Array ? "uint8" : "float64", columnCount };
      writeFileSync(path, values);
      this.#written.set(data, file);
    }
    return file;
  }
}
