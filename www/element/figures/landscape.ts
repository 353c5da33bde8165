import { slider } from "../controls.ts";
import { card, formula } from "../formulas.ts";
import type { Figure } from "../view.ts";

export const landscape: Figure = {
  slide: { panels: ["map", "likelihood"], controls: ["rate"] },
  panels: ["map", "likelihood", "points"],
  steps: "half-steps",
  controls: { rate: slider("rate", 0.05), apart: slider("apart", 0.1) },
  formulas: (view) => [
    card(view, "M", view.text.formulas.heldMean, [formula("heldMean")]),
    card(view, "M", view.text.formulas.gradient, [formula("gradient")]),
  ],
};
