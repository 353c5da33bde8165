import { buttons, menu, newSeed, reset, stepper } from "../controls.ts";
import { card, filledExpectation, filledMaximization, formula, hint } from "../formulas.ts";
import { thumbnails } from "../thumbnails.ts";
import type { Figure } from "../view.ts";

export const gaussian: Figure = {
  panels: ["points", "weights", "likelihood"],
  steps: "half-steps",
  needs: () => "points",
  controls: {
    data: thumbnails(),
    k: stepper("k"),
    covariance: menu("covariance"),
    init: menu("init"),
    seed: newSeed,
    tool: buttons("tool"),
    reset: reset("reset", "edits", "means"),
  },
  formulas: (view) => {
    const { example, settings } = view;
    const update = [
      formula("count"),
      formula("weight"),
      formula("mean"),
      formula(settings.text("covariance") as "full"),
    ];
    return [
      card(
        view,
        "E",
        view.text.formulas.E,
        [formula("responsibility")],
        example ? filledExpectation(example) : hint(view.text.formulas.tapPoint),
      ),
      card(view, "M", view.text.formulas.M, update, example && filledMaximization(example)),
    ];
  },
};
