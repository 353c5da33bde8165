/** A model's JSON, with what the workbench needs to apply it to another table. Other readers pass over those fields. */

import type { Message } from "../../../generated/library/types.js";
import { type Cell, type Family, MixscopeError, Mixture, type MixtureJSON, type Table } from "../../../lib/public.ts";
import { names as named, quoted } from "../naming.ts";
import { messages } from "../text.ts";
import type { Dataset } from "./dataset.ts";
import {
  columnsAt,
  familyAt,
  fitted,
  hasNumbers,
  isYesOrNo,
  type Kind,
  levelsOf,
  markersOf,
  type Plan,
  rangeOf,
} from "./plan.ts";
import { titleOf } from "./titles.ts";

interface Added {
  columns?: string[] | null;
  threshold?: number | null;
  /** For each column, the values that stand for "missing". */
  missing?: number[][];
}

export interface Scoring {
  mixture: Mixture<Cell>;
  /** It gives the model its columns. */
  plan: Plan;
  notes: Message[];
}

const KIND_OF: Record<Family, Kind> = {
  gaussian: "measurement",
  student: "measurement",
  poisson: "count",
  bernoulli: "flag",
  categorical: "category",
};

export function save(mixture: Mixture<Cell>, table: Table, { columns, plan }: Dataset): string {
  const names = table.header ? columns.map(({ name }) => name) : undefined;
  const missing = plan.missing.length > 0 ? fitted(plan).map((at) => markersOf(plan, at)) : undefined;
  return JSON.stringify({ columns: names, threshold: plan.threshold ?? undefined, missing, ...mixture.toJSON() });
}

/** It scores rows with gaps, whether or not it was fitted to any. */
function read(json: string): [Mixture<Cell>, Added] {
  let saved: (MixtureJSON & Added) | undefined;
  try {
    saved = JSON.parse(json) as MixtureJSON & Added;
    return [Mixture.fromJSON({ ...saved, allowMissing: true }), saved];
  } catch (error) {
    if ((error as MixscopeError).code === "newer-format") throw error;
    const fault = !saved ? "notJson" : saved.format === "mixscope" ? "damaged" : "other";
    throw new MixscopeError("bad-model", messages.badModel[fault]);
  }
}

/** Columns are found by name if both sides have names, and else they are those that are chosen. */
export function open(json: string, table: Table, current: Plan): Scoring {
  const [mixture, { columns: names, threshold = null, missing = [] }] = read(json);
  const wanted = mixture.means[0]?.length ?? 0;
  const areNames = Array.isArray(names) && names.length === wanted && names.every((name) => typeof name === "string");
  const areMarkers = Array.isArray(missing) && missing.every((own) => Array.isArray(own) && own.every(Number.isFinite));
  if (names && !areNames) throw new MixscopeError("bad-model", messages.badColumns);
  if (typeof (threshold ?? 0) !== "number") throw new MixscopeError("bad-model", messages.badThreshold);
  if (!areMarkers) throw new MixscopeError("bad-model", messages.badModel.damaged);

  const places = new Map(table.columns.map(({ name }, at) => [name, at]));
  const lacking = (table.header && names?.filter((name) => !places.has(name))) || [];
  if (lacking.length > 0) throw new MixscopeError("bad-rows", messages.needsNames({ names: named(lacking) }));
  const order = (table.header && names?.map((name) => places.get(name) as number)) || fitted(current);
  if (order.length !== wanted)
    throw new MixscopeError("bad-rows", messages.needsCount({ wanted, chosen: order.length }));

  const families = order.map((_, place) => familyAt(mixture.family, place));
  const worded = columnsAt(table.columns, order).find(
    (own, at) =>
      !hasNumbers(own) && families[at] !== "categorical" && !(families[at] === "bernoulli" && isYesOrNo(own)),
  );
  if (worded) throw new MixscopeError("bad-rows", messages.needsNumbers({ column: quoted(titleOf(table, worded)) }));
  const kinds = table.columns.map((): Kind => "ignored");
  for (const [place, at] of order.entries()) kinds[at] = KIND_OF[families[place] as Family];
  const markers = order.flatMap((at, place) => (missing[place] ?? []).map((value): [number, number] => [at, value]));
  const outliers = families.includes("student");
  const plan = { ...current, kinds, order, outliers, missing: [...current.missing, ...markers] };
  return { mixture, ...withThreshold(table, plan, threshold) };
}

/** A threshold is for one scale. On another, such as 0 to 1 for 0 to 255, it would make all rows alike. */
function withThreshold(table: Table, plan: Plan, saved: number | null): Omit<Scoring, "mixture"> {
  const levels = levelsOf(table.columns, plan);
  const [first] = levels;
  if (!first) return { plan, notes: [] };
  if (saved === null && plan.threshold === null)
    throw new MixscopeError("bad-rows", messages.needsBits({ column: quoted(titleOf(table, first)) }));
  const [least, most] = rangeOf(levels);
  const isOther = saved !== null && (saved >= most || (saved > 0 && saved < 1 && most >= 8));
  if (!isOther) return { plan: { ...plan, threshold: saved ?? plan.threshold }, notes: [] };
  return { plan: { ...plan, threshold: null }, notes: [messages.otherScale({ threshold: saved, least, most })] };
}
