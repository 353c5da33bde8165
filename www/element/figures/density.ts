import { buttons, resample, reset, when } from "../controls.ts";
import { card, filledExpectation, formula } from "../formulas.ts";
import type { Figure } from "../view.ts";

export const density: Figure = {
  panels: ["curves", "stack", "shares"],
  sideways: true,
  controls: {
    samples: (view) => [
      buttons("samples", ["0", "50", "500", "5000"])(view),
      when(({ settings }) => settings.number("samples") > 0, resample)(view),
    ],
    reset: reset("reset", "means", "deviations", "weights", "probe"),
  },
  formulas: (view) =>
    card(view, "always", view.text.formulas.bayes, [formula("bayes")], view.example && filledExpectation(view.example)),
};
