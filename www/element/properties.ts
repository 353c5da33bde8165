/** Each attribute is also a property, since frameworks assign a property wherever there is one. */

import type { Value } from "./public.ts";
import { NAMES } from "./settings.ts";

export const PROPERTIES = ["figure", ...NAMES];

function written(value: Value): string {
  // Rows of points stand apart, as in `1,2 3,4`.
  if (Array.isArray(value)) return value.join(typeof value[0] === "object" ? " " : ",");
  return typeof value === "object" && !ArrayBuffer.isView(value) ? JSON.stringify(value) : `${value}`;
}

export function reflect(element: HTMLElement, name: string, value: Value): void {
  if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "on" : written(value));
}

/** Gives an element's class the properties that it does not define itself. */
export function addProperties(prototype: HTMLElement): void {
  for (const name of PROPERTIES.filter((name) => !(name in prototype))) {
    Object.defineProperty(prototype, name, {
      get(this: HTMLElement): string | null {
        return this.getAttribute(name);
      },
      set(this: HTMLElement, value: Value): void {
        reflect(this, name, value);
      },
    });
  }
}
