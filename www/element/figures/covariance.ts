import { slider, stepper } from "../controls.ts";
import type { Figure } from "../view.ts";

export const covariance: Figure = {
  settings: { k: { range: [1, 10] }, tolerance: { default: "1e-4" } },
  slide: { controls: ["k"] },
  panels: ["shapes"],
  controls: { k: stepper("k"), stretch: slider("stretch", 0.01), rotate: slider("rotate", 1) },
};
