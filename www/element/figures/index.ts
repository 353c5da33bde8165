/** The figures, by the names that the `figure` attribute takes. */

import { MixscopeError } from "../../lib/error.ts";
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

export function figureNamed(name: string): Figure {
  if (Object.hasOwn(FIGURES, name)) return FIGURES[name] as Figure;
  throw new MixscopeError("bad-option", text.wrongAttribute("figure", name, { choices: Object.keys(FIGURES) }));
}

/** The checked settings of an element, or of anything else that has attributes. */
export function readSettings(attribute: (name: Name | "figure") => string | null | undefined): Settings {
  const name = attribute("figure") ?? "gaussian";
  const { settings, panels, extraPanels = [], controls, steps, formulas } = figureNamed(name);
  const parts = [steps && "transport", steps === "half-steps" && "phase", formulas && "formulas", "numbers"];
  const all = [...Object.keys(controls), ...parts.filter((part) => typeof part === "string")];
  const lists = {
    panels: { choices: [...panels, ...extraPanels], default: panels.join() },
    controls: { choices: all, default: all.join() },
  };
  return new Settings(name, { ...settings, ...lists }, attribute);
}
