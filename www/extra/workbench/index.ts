/** `workbench`: fit your own table, and take the results away. */

import type { Figure } from "../../element/view.ts";
import { Task } from "../../lib/engine.ts";
import { controls } from "./controls.ts";
import { EXAMPLES } from "./examples.ts";
import { intake } from "./intake.ts";
import { results } from "./results.ts";
import { stateOf } from "./state.ts";
import css from "./styles.css";

const styles = new CSSStyleSheet();
styles.replaceSync(css);

export const workbench: Figure = {
  settings: {
    data: { choices: Object.keys(EXAMPLES), default: "penguins" },
    k: { default: "3" },
    starts: { default: "10" },
    step: { default: "end" },
  },
  panels: ["points", "masters", "members", "filmstrip", "weights", "likelihood", "labels"],
  steps: "half-steps",
  controls,
  own: { load: (view) => stateOf(view).load(view), Task, styles, above: intake, below: results },
};
