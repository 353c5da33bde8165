import { buttons, menu, resample, when } from "../controls.ts";
import { hasAllDigits } from "../datasets.ts";
import type { Figure } from "../view.ts";
import { DIGITS } from "./digits.ts";

export const generator: Figure = {
  slide: { panels: ["pile", "average", "pixel"] },
  panels: ["pile", "average", "pixel", "samples"],
  steps: "images",
  needs: (settings) => ({ digits: [settings.number("digit")], count: settings.number("count") }),
  controls: {
    digit: when(hasAllDigits, buttons("digit", DIGITS)),
    count: when(hasAllDigits, menu("count", ["10", "50", "150", "1000", "5000"])),
    samples: (view) => [menu("samples", ["1", "12", "100", "1000"])(view), resample(view)],
  },
};
