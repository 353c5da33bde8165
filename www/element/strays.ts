/** Attributes that would otherwise do nothing, without a word. */

import type { Name } from "./public.ts";
import { isName, REFITTING } from "./settings.ts";
import type { Text } from "./text.ts";
import type { View } from "./view.ts";

/** HTML's own attributes that are not also properties of every element. */
const GLOBAL = /^(figure|class|is|name|xmlns|exportparts|markdown|item.*|on.*)$/;
let properties: Set<string> | undefined;

/** Frameworks add attributes too, but not as plain words. */
function isMisspelt(name: string): boolean {
  if (!properties) {
    properties = new Set();
    for (const name in HTMLElement.prototype) properties.add(name.toLowerCase());
  }
  return /^[a-z]+$/.test(name) && !isName(name) && !GLOBAL.test(name) && !properties.has(name);
}

/** What is meant to change the fit, and cannot change this figure's. */
function unused(names: string[], { element, figure, settings }: View): string {
  const rows = element.rows && !settings.setting("points").refits ? ["rows"] : [];
  const isIdle = (name: Name): boolean =>
    !settings.setting(name).refits || figure.idle?.(settings).includes(name) === true;
  return [...rows, ...REFITTING.filter((name) => names.includes(name) && isIdle(name))]
    .map((name) => `"${name}"`)
    .join(", ");
}

/** A sentence about them. */
export function strayAttribute(element: HTMLElement, view: View | undefined, text: Text): string | undefined {
  const names = element.getAttributeNames();
  const [misspelt, name] = [names.find(isMisspelt), view && unused(names, view)];
  if (misspelt) return text.unknownAttribute({ name: misspelt });
  return name && text.unusedAttribute({ figure: view?.settings.figure ?? "", name });
}
