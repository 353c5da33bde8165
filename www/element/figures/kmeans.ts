import { buttons, newSeed, reset, slider, stepper } from "../controls.ts";
import { thumbnails } from "../thumbnails.ts";
import type { Figure } from "../view.ts";

export const kmeans: Figure = {
  slide: { panels: ["points"], controls: ["sigma"] },
  panels: ["points", "distortion"],
  steps: "half-steps",
  needs: () => "points",
  idle: (settings) => (settings.text("spread") === "shared" ? ["covariance"] : ["sigma"]),
  controls: {
    data: thumbnails(["unequal", "elongated", "overlapping", "nested", "groups", "faithful"]),
    k: stepper("k"),
    seed: newSeed,
    reset: reset("reset", "means"),
    spread: buttons("spread"),
    sigma: slider("sigma", 0.01, { range: [0.03, 1.5], also: { spread: "shared" } }),
  },
};
