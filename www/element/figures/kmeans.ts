import { buttons, newSeed, slider, stepper, thumbnails } from "../controls.ts";
import type { Figure } from "../view.ts";

export const kmeans: Figure = {
  settings: {
    data: { choices: ["unequal", "elongated", "overlapping", "nested", "groups"], default: "unequal" },
    k: { range: [1, 10], default: "3" },
    init: { default: "random" },
  },
  slide: { controls: ["sigma"] },
  panels: ["points"],
  steps: "half-steps",
  controls: {
    data: thumbnails,
    k: stepper("k"),
    seed: newSeed,
    spread: buttons("spread"),
    sigma: slider("sigma", 0.01, { range: [0.03, 1.5], also: { spread: "shared" } }),
  },
};
