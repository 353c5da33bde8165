/** A model's JSON, with what the workbench needs to apply it to another table. Other readers pass over those fields. */

import { MixscopeError, Mixture, type Table } from "../../../lib/public.ts";
import { names as named, quoted } from "../naming.ts";
import { text } from "../text.ts";
import type { Dataset } from "./dataset.ts";
import { columnsAt, isBits, type Plan } from "./plan.ts";

export function save(mixture: Mixture, table: Table, { columns, plan }: Dataset): string {
  const names = table.header ? columns.map(({ name }) => name) : undefined;
  return JSON.stringify({ columns: names, threshold: plan.threshold ?? undefined, ...mixture.toJSON() });
}

/** The model, and the plan that gives it its columns: by name if both sides have names, and else as chosen. */
export function open(json: string, table: Table, plan: Plan): [Mixture, Plan] {
  const mixture = Mixture.fromJSON(json);
  const { family } = mixture;
  if (family !== "gaussian" && family !== "bernoulli") throw new MixscopeError("bad-model", text.otherFamily);
  const saved: { columns?: string[] | null; threshold?: number | null } = JSON.parse(json);
  const [names, threshold, wanted] = [saved.columns, saved.threshold ?? plan.threshold, mixture.means[0]?.length ?? 0];
  const areNames = Array.isArray(names) && names.length === wanted && names.every((name) => typeof name === "string");
  if (names && !areNames) throw new MixscopeError("bad-model", text.badColumns);
  if (typeof (threshold ?? 0) !== "number") throw new MixscopeError("bad-model", text.badThreshold);

  const places = new Map(table.columns.map(({ name }, at) => [name, at]));
  const missing = (table.header && names?.filter((name) => !places.has(name))) || [];
  if (missing.length > 0) throw new MixscopeError("bad-rows", text.needsNames({ names: named(missing) }));
  const columns = (table.header && names?.map((name) => places.get(name) as number)) || plan.columns;
  if (columns.length !== wanted)
    throw new MixscopeError("bad-rows", text.needsCount({ wanted, chosen: columns.length }));
  const notBits =
    family === "bernoulli" && threshold === null && columnsAt(table, columns).find((column) => !isBits(column));
  if (notBits) throw new MixscopeError("bad-rows", text.needsBits({ column: quoted(notBits.name) }));
  return [mixture, { ...plan, columns, family, threshold }];
}
