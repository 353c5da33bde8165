import { action, chips, menu, newSeed, resample, reset, stepper, when } from "../controls.ts";
import { hasAllDigits } from "../datasets.ts";
import { card, filledExpectation, filledMaximization, formula, hint } from "../formulas.ts";
import type { Changes } from "../settings.ts";
import type { Figure, View } from "../view.ts";

export const DIGITS = [..."0123456789"];

const TEXTBOOK = {
  digits: "0,3,6",
  count: "600",
  k: "3",
  // The prose quotes the run of the usual seed.
  seed: "",
  init: "book",
  iterations: "10",
  tolerance: "0",
  regularization: "0",
};
const EXTRA_PANELS = ["misfits", "samples", "draw"];

const shows = (panel: string) => (view: View) => view.settings.list("panels").includes(panel);

export const digits: Figure = {
  slide: { panels: ["masters", "members", "filmstrip"] },
  panels: ["masters", "likelihood", "filmstrip", "members", "labels"],
  compact: ["masters", "likelihood", "filmstrip"],
  extraPanels: EXTRA_PANELS,
  steps: "half-steps",
  needs: (settings) => ({ digits: settings.list("digits").map(Number), count: settings.number("count") }),
  controls: {
    digits: when(hasAllDigits, chips("digits", DIGITS)),
    count: when(hasAllDigits, menu("count", ["100", "600", "2000", "10000", "60000"])),
    k: stepper("k"),
    init: menu("init"),
    seed: newSeed,
    textbook: action("textbook", (): Changes => TEXTBOOK),
    panels: chips("panels", EXTRA_PANELS),
    samples: when(shows("samples"), resample),
    draw: when(shows("draw"), (view) => [menu("hide")(view), reset("clearDrawing", "drawing")(view)]),
  },
  under: ["samples", "draw"],
  formulas: (view) => {
    const { example, settings } = view;
    const extra = settings.number("regularization");
    const smoothing = extra ? [extra, 2 * extra].map((value) => view.language.number(value)) : [];
    const mean = extra ? formula("smoothedMean", ...smoothing) : formula("mean");
    const expectation = [formula("responsibility"), formula("bernoulli")];
    return [
      card(
        view,
        "E",
        view.text.formulas.E,
        expectation,
        example ? filledExpectation(example) : hint(view.text.formulas.tapImage),
      ),
      card(
        view,
        "M",
        view.text.formulas.M,
        [formula("count"), formula("weight"), mean],
        example && filledMaximization(example, smoothing),
      ),
    ];
  },
};
