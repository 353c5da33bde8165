import { lookUp } from "../../bridge/text.ts";
import { buttons, check } from "../controls.ts";
import { BOOK } from "../mnist.ts";
import type { Figure } from "../view.ts";

export const pitfalls: Figure = {
  slide: { controls: ["remedy"] },
  panels: ["points", "masters", "weights", "likelihood"],
  steps: "half-steps",
  needs: (settings) => (settings.text("pitfall") === "underflow" ? BOOK : undefined),
  // Each of the others is made to fail from a start of its own.
  idle: (settings) => (settings.text("pitfall") === "underflow" ? [] : ["seed"]),
  controls: {
    pitfall: buttons("pitfall"),
    remedy: check("remedy", ({ settings, text }) => lookUp(text.remedies, settings.text("pitfall"))),
  },
};
