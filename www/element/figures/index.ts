/** The figures, by the names that the `figure` attribute takes. */

import { loadExtra } from "../extra.ts";
import type { FigureName, Name } from "../public.ts";
import { FIGURE_NAMES, Settings, wrongAttribute } from "../settings.ts";
import { TOOLS } from "../tools.ts";
import type { Figure } from "../view.ts";

import { bound } from "./bound.ts";
import { byHand } from "./by-hand.ts";
import { covariance } from "./covariance.ts";
import { density } from "./density.ts";
import { digits } from "./digits.ts";
import { gaps } from "./gaps.ts";
import { gaussian } from "./gaussian.ts";
import { generator } from "./generator.ts";
import { kmeans } from "./kmeans.ts";
import { landscape } from "./landscape.ts";
import { pitfalls } from "./pitfalls.ts";
import { select } from "./select.ts";

const LESSON = {
  density,
  covariance,
  gaussian,
  generator,
  digits,
  kmeans,
  select,
  bound,
  pitfalls,
  "by-hand": byHand,
  landscape,
  gaps,
};

/** The workbench is in the second script, and is missing until it is asked for. */
const FIGURES: Record<FigureName, Figure | undefined> = { ...LESSON, workbench: undefined };

export async function loadFigure(name: string | null): Promise<void> {
  if (name === "workbench") FIGURES.workbench ??= (await loadExtra()).workbench;
}

export function figureNamed(name: FigureName): Figure {
  return FIGURES[name] ?? { panels: [], controls: {} };
}

/** The checked settings of an element, or of anything else that has attributes. */
export function readSettings(attribute: (name: Name | "figure") => string | null | undefined): Settings {
  const name = (attribute("figure") ?? "gaussian") as FigureName;
  if (!FIGURE_NAMES.includes(name)) throw wrongAttribute("figure", name, { choices: FIGURE_NAMES });
  const { panels, extraPanels = [], controls, steps, formulas, slide, compact } = figureNamed(name);
  const transport = [steps && "transport", steps === "half-steps" && "phase"].filter(
    (part) => typeof part === "string",
  );
  const all = [...Object.keys(controls), ...transport, ...(formulas ? ["formulas"] : []), ...TOOLS];
  const layout = attribute("layout");
  const isBoxed = layout === "slide" || (layout === "fill" && name !== "workbench");
  // Formulas take half of a slide, which leaves room for the main panel.
  const isShared = layout === "slide" && attribute("controls")?.includes("formulas");
  const inBox = isShared ? panels.slice(0, 1) : (((layout === "fill" && compact) || slide?.panels) ?? panels);
  const lists = {
    panels: { choices: [...panels, ...extraPanels], default: (isBoxed ? inBox : panels).join() },
    controls: { choices: all, default: (isBoxed ? [...transport, ...(slide?.controls ?? [])] : all).join() },
  };
  // Until the workbench has loaded, nothing is known of its lists.
  return new Settings(name, FIGURES[name] ? lists : {}, attribute);
}
