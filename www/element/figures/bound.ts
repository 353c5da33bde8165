import { card, formula } from "../formulas.ts";
import type { Figure } from "../view.ts";

export const bound: Figure = {
  panels: ["bound", "points"],
  steps: "half-steps",
  sideways: true,
  controls: {},
  formulas: (view) => [
    card(view, "E", view.text.formulas.touch, [formula("touch"), formula("bound")]),
    card(view, "M", view.text.formulas.climb, [formula("firstMean"), formula("gap")]),
  ],
};
