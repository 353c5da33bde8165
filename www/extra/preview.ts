/** The builder's live copy of a figure. */

import type { Inside } from "../element/extra.ts";
import type { MixScope } from "../element/mix-scope.ts";
import { isName } from "../element/settings.ts";
import { DIALOGS } from "../element/tools.ts";
import type { View } from "../element/view.ts";
import { type Attributes, pointsText } from "./snippets.ts";
import { stateOf } from "./workbench/state.ts";

/** In pixels: the narrowest column that a frame must fit, and the room for its picture, whose panels are stacked there. */
const PHONE_WIDTH = 328;
const PHONE_PICTURE = 560;

/** The attributes that an embed takes over. */
export const isKept = (name: string): boolean => isName(name) && !["loading", "layout", "printed"].includes(name);

/** It begins compact, with the parts that a slide has. Panels that were asked for stay, and the workbench is whole. */
export function previewOf({ element, figure, settings, language }: View): MixScope {
  const preview = document.createElement("mix-scope") as HTMLElement as MixScope;
  preview.setAttribute("figure", settings.figure);
  preview.lang = language.catalogue.code;
  for (const { name, value } of element.attributes) if (isKept(name)) preview.setAttribute(name, value);
  const compact = ["transport", "phase", "present", ...(figure.slide?.controls ?? [])];
  const isWanted = (name: string): boolean =>
    settings.figure === "workbench" || element.hasAttribute("controls")
      ? !DIALOGS.includes(name)
      : compact.includes(name);
  preview.setAttribute("controls", settings.list("controls").filter(isWanted).join(" ") || "none");
  const panels = (settings.text("layout") !== "slide" && figure.compact) || figure.slide?.panels;
  if (!element.hasAttribute("panels") && panels) preview.setAttribute("panels", panels.join(" "));
  preview.removeAttribute("autoplay");
  // A flag has several spellings, and the form knows one.
  if (preview.hasAttribute("loop")) preview.setAttribute("loop", settings.text("loop"));
  return preview;
}

/** The heights that a frame needs: in a column as wide as the preview, and on a phone. */
export function frameHeights(preview: HTMLElement): [usual: number, phone: number] {
  const pictureHeight = (): number => preview.shadowRoot?.querySelector(".picture")?.clientHeight ?? 0;
  const [usual, picture] = [preview.offsetHeight, pictureHeight()];
  const narrowed = preview.animate({ width: [`${PHONE_WIDTH}px`, `${PHONE_WIDTH}px`] }, { fill: "both" });
  const controls = preview.offsetHeight - pictureHeight();
  narrowed.cancel();
  return [usual, controls + Math.min(PHONE_PICTURE, 2 * picture)];
}

/** The rows, if they are not a built-in set's: the attribute that holds them, and how many cells they have. */
export interface OwnRows {
  attribute: Attributes;
  cellCount: number;
}

export async function ownRowsOf({ view, data }: Inside, preview: MixScope): Promise<OwnRows | undefined> {
  if (view.settings.figure === "workbench") {
    const inline = await stateOf(view).inline();
    if (!inline) return undefined;
    const table = JSON.stringify(inline);
    preview.setAttribute("table", table);
    return { attribute: { table }, cellCount: inline.rows.length * inline.columns.length };
  }
  const { rows } = view.hasOwnRows ? await data() : {};
  if (!rows) return undefined;
  preview.rows = rows;
  const points = pointsText(rows.values as ArrayLike<number>, rows.columnCount);
  return { attribute: { points }, cellCount: rows.values.length };
}
