import { slider, stepper } from "../controls.ts";
import type { Figure } from "../view.ts";

export const covariance: Figure = {
  slide: { panels: ["shapes"], controls: ["k"] },
  panels: ["shapes", "matrices"],
  controls: { k: stepper("k"), stretch: slider("stretch", 0.01), rotate: slider("rotate", 1) },
};
