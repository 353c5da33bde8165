import { menu, newSeed, stepper, when } from "../controls.ts";
import { BOOK } from "../mnist.ts";
import type { Figure } from "../view.ts";

export const select: Figure = {
  slide: { panels: ["scores", "restarts"] },
  panels: ["scores", "restarts", "model"],
  needs: (settings) => (settings.text("data") === "digits" ? BOOK : "points"),
  controls: {
    data: when((view) => !view.hasOwnRows, menu("data")),
    open: stepper("open", ({ settings, snapshot }) => settings.number("open") || snapshot?.weights?.length),
    seed: newSeed,
  },
};
