/** The figures, by the names that the `figure` attribute takes. */

import { MixscopeError } from "../../lib/error.ts";
import { loadExtra } from "../extra.ts";
import { type Name, Settings } from "../settings.ts";
import { text } from "../text.ts";
import type { Figure } from "../view.ts";
import { bound } from "./bound.ts";
import { covariance } from "./covariance.ts";
import { density } from "./density.ts";
import { digits } from "./digits.ts";
import { gaussian } from "./gaussian.ts";
import { generator } from "./generator.ts";
import { kmeans } from "./kmeans.ts";
import { pitfalls } from "./pitfalls.ts";
import { select } from "./select.ts";

const FIGURES: Record<string, Figure> = {
  density,
  covariance,
  gaussian,
  generator,
  digits,
  kmeans,
  select,
  bound,
  pitfalls,
};

/** The buttons at the foot of every figure. */
export const TOOLS = ["numbers", "present", "export", "embed"] as const;

/** Fetches a figure that the first script does not have. */
export async function loadFigure(name: string | null): Promise<void> {
  if (name === "workbench") Object.assign(FIGURES, (await loadExtra()).figures);
}

export function figureNamed(name: string): Figure {
  if (Object.hasOwn(FIGURES, name)) return FIGURES[name] as Figure;
  throw new MixscopeError(
    "bad-option",
    text.wrongAttribute("figure", name, { choices: [...new Set([...Object.keys(FIGURES), "workbench"])] }),
  );
}

/** The checked settings of an element, or of anything else that has attributes. */
export function readSettings(attribute: (name: Name | "figure") => string | null | undefined): Settings {
  const name = attribute("figure") ?? "gaussian";
  const { settings, panels, extraPanels = [], controls, steps, formulas, slide } = figureNamed(name);
  const transport = [steps && "transport", steps === "half-steps" && "phase"].filter(
    (part) => typeof part === "string",
  );
  const all = [...Object.keys(controls), ...transport, ...(formulas ? ["formulas"] : []), ...TOOLS];
  const isSlide = attribute("layout") === "slide";
  const lists = {
    panels: { choices: [...panels, ...extraPanels], default: ((isSlide && slide?.panels) || panels).join() },
    controls: { choices: all, default: (isSlide ? [...transport, ...(slide?.controls ?? [])] : all).join() },
  };
  return new Settings(name, { ...settings, ...lists }, attribute);
}
