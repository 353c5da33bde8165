import { slider, stepper } from "../controls.ts";
import type { Figure } from "../view.ts";

export const covariance: Figure = {
  slide: { controls: ["k"] },
  panels: ["shapes"],
  controls: { k: stepper("k"), stretch: slider("stretch", 0.01), rotate: slider("rotate", 1) },
};
