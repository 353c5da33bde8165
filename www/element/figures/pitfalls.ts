import { live } from "lit/directives/live.js";
import { html } from "lit/html.js";
import { lookUp } from "../../bridge/text.ts";
import { buttons } from "../controls.ts";
import { BOOK } from "../mnist.ts";
import { text } from "../text.ts";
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
    remedy: ({ settings, change }) => {
      const isOn = settings.text("remedy") === "on";
      return html`<label class="check">
        <input type="checkbox" .checked=${live(isOn)} @change=${() => change({ remedy: isOn ? "" : "on" }, "stay")}>
        ${lookUp(text.remedies, settings.text("pitfall"))}</label>`;
    },
  },
};
