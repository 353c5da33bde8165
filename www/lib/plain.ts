/**
 * Copies a caller's options or saved model into plain arrays and objects, before the core sees them.
 *
 * WebAssembly does not clean up after an exception that passes through it. So whatever can throw, such as a
 * getter or a cycle that exhausts the stack, must do it here. The copy can also be sent to the worker, which
 * a framework's reactive proxy cannot.
 */

import { describe, type MixscopeError } from "../bridge/error.ts";
import { isList } from "../bridge/rows.ts";
import { text } from "../bridge/words.ts";

/** Well past any model: covariances are three levels deep, and the limits allow 16 million entries. */
const MOST_LEVELS = 16;
const MOST_ENTRIES = 20_000_000;

/** Typed arrays become ordinary ones. `refuse` makes the error for a property that cannot be copied. */
export function plainCopy<T extends object>(object: T, refuse: (name: string, problem: string) => MixscopeError): T {
  return mapValues(object, (property, name) => {
    let entries = 0;
    const copy = (value: unknown, level: number): unknown => {
      if (typeof value !== "object" || value === null) return value;
      if (level > MOST_LEVELS) throw refuse(name, text.tooDeep);
      entries += isList(value) ? value.length : 1;
      if (entries > MOST_ENTRIES) throw refuse(name, text.tooLong({ found: describe(property) }));
      const inner = (item: unknown): unknown => copy(item, level + 1);
      return isList(value) ? Array.from(value, inner) : mapValues(value, inner);
    };
    return copy(property, 1);
  }) as T;
}

function mapValues(object: object, change: (value: unknown, name: string) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
}
