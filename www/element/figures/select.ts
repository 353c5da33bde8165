import { BOOK } from "../../lib/mnist.ts";
import { menu, newSeed, stepper } from "../controls.ts";
import type { Figure } from "../view.ts";

export const select: Figure = {
  settings: {
    data: { choices: ["groups", "overlapping", "moons", "faithful", "penguins", "digits"], default: "groups" },
  },
  slide: { panels: ["scores", "restarts"] },
  panels: ["scores", "restarts", "model"],
  needs: (settings) => (settings.text("data") === "digits" ? BOOK : "points"),
  controls: {
    data: menu("data"),
    open: stepper("open", ({ settings, snapshot }) => settings.number("open") || snapshot?.weights.length),
    seed: newSeed,
  },
};
