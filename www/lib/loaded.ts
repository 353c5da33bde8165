/**
 * Keeps a bounded number of bytes of mixtures in the core, so there is never anything for a user to free.
 *
 * Most mixtures are used for a while and never again, so each gives way to the next. One that comes back, as those of a
 * classifier do, is kept until it is garbage-collected or its room is needed.
 */

import { Model } from "../generated/library/core.js";
import type { MixtureJSON } from "./types.ts";

/** Enough for ten full covariances over MNIST's 784 columns. Finalizers wait for a loop to end, so they bound nothing. */
const MOST_BYTES = 2 ** 28;

/** There is no model while it is out of the core. A slot must not refer to its record, or that would never be collected. */
interface Slot {
  model?: Model | undefined;
  bytes: number;
  /** Its index in `kept`, if it is there. */
  place?: number | undefined;
}

const slots = new WeakMap<MixtureJSON, Slot>();
const collected = new FinalizationRegistry(unload);

const kept: Slot[] = [];
let keptBytes = 0;

/** The last that was loaded for the first time. */
let newcomer: Slot | undefined;

/** The model is good until the next call. */
export function load(record: MixtureJSON): Model {
  const known = slots.get(record);
  if (known?.model) return known.model;
  const model = new Model(record);
  const slot = known ?? { bytes: 0 };
  slot.model = model;
  if (known) {
    keep(slot, record);
  } else {
    if (newcomer) unload(newcomer);
    newcomer = slot;
    slots.set(record, slot);
  }
  return model;
}

function keep(slot: Slot, record: MixtureJSON): void {
  if (slot.bytes === 0) {
    slot.bytes = bytesOf(record, record.weights.length);
    collected.register(record, slot);
  }
  // Of models that take turns, the one unused for longest is the next to be wanted. So chance picks who leaves.
  while (kept.length > 0 && keptBytes + slot.bytes > MOST_BYTES) {
    unload(kept[Math.floor(Math.random() * kept.length)] as Slot);
  }
  slot.place = kept.push(slot) - 1;
  keptBytes += slot.bytes;
}

function unload(slot: Slot): void {
  if (slot.place !== undefined) {
    const last = kept.pop() as Slot;
    if (last !== slot) kept[slot.place] = last;
    last.place = slot.place;
    keptBytes -= slot.bytes;
  }
  slot.model?.free();
  slot.model = slot.place = undefined;
}

/** A generous estimate of what the core holds for a saved model, or for a piece of one. */
function bytesOf(saved: unknown, k: number): number {
  if (typeof saved === "string") return 32 + 3 * saved.length;
  if (typeof saved !== "object" || saved === null) return 12;
  const { covariance, covariances } = saved as { covariance?: string; covariances?: unknown };
  // The core gives each component its own copy of a tied covariance, and of its factor.
  let bytes = covariance === "tied" ? 2 * k * bytesOf(covariances, k) : 64;
  for (const piece of Array.isArray(saved) ? saved : Object.values(saved)) bytes += bytesOf(piece, k);
  return bytes;
}
