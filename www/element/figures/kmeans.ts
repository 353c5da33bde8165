import { buttons, newSeed, slider, stepper } from "../controls.ts";
import { thumbnails } from "../thumbnails.ts";
import type { Figure } from "../view.ts";

export const kmeans: Figure = {
  slide: { controls: ["sigma"] },
  panels: ["points"],
  steps: "half-steps",
  needs: () => "points",
  idle: (settings) => (settings.text("spread") === "shared" ? ["covariance"] : ["sigma"]),
  controls: {
    data: thumbnails(["unequal", "elongated", "overlapping", "nested", "groups", "faithful"]),
    k: stepper("k"),
    seed: newSeed,
    spread: buttons("spread"),
    sigma: slider("sigma", 0.01, { range: [0.03, 1.5], also: { spread: "shared" } }),
  },
};
