import { buttons, newSeed, slider } from "../controls.ts";
import { card, formula } from "../formulas.ts";
import type { Figure } from "../view.ts";

export const gaps: Figure = {
  panels: ["em", "dropped", "filled"],
  steps: "half-steps",
  controls: { missing: slider("missing", 0.05), pattern: buttons("pattern"), seed: newSeed },
  formulas: (view) => [
    card(view, "E", view.text.formulas.guess, [formula("guess"), formula("doubt")]),
    card(view, "M", view.text.formulas.refit, [formula("refit")]),
  ],
};
