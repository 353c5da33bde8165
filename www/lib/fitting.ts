/** A fit or a choice of models, as a task. */

import type { FlatRows } from "../bridge/rows.ts";
import { Served, SLICE_MILLISECONDS } from "../bridge/task.ts";
import type { Slice } from "../generated/library/core.js";
import { Member, type Request } from "./member.ts";
import { recruit, type Team } from "./team.ts";

export class Fitting extends Served {
  static readonly id = "fitting";
  readonly #team: Team;
  readonly #member: Member;

  constructor(rows: FlatRows, request: Request, helperCount: number) {
    super();
    this.#team = recruit(helperCount, rows, request);
    try {
      this.#member = new Member({ rows, request, seat: 0, ports: this.#team.ports });
    } catch (error) {
      this.#team.dismiss();
      throw error;
    }
  }

  advance(): Promise<Slice> {
    return this.#member.advance(SLICE_MILLISECONDS);
  }

  free(): void {
    this.#team.dismiss();
    this.#member.free();
  }
}
