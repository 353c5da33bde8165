/** A fit or a choice of models, as a task. */

import { type FlatRows, sourceOf } from "../bridge/rows.ts";
import { Served, SLICE_MILLISECONDS } from "../bridge/task.ts";
import { type FitOptions, type SelectOptions, type Slice, Work } from "../generated/library/core.js";

export type Request = { kind: "fit" | "trace"; options: FitOptions } | { kind: "select"; options: SelectOptions };

export class Fitting extends Served {
  static readonly id = "fitting";
  readonly #work: Work;

  constructor(rows: FlatRows, { kind, options }: Request) {
    super();
    this.#work = kind === "select" ? Work.select(sourceOf(rows), options) : Work[kind](sourceOf(rows), options);
  }

  advance(): Slice {
    return this.#work.advance(SLICE_MILLISECONDS);
  }

  free(): void {
    this.#work.free();
  }
}
