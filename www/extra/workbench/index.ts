/** `workbench`: fit your own table, and take the results away. */

import type { Figure } from "../../element/view.ts";
import { controls } from "./controls.ts";
import { intake } from "./intake.ts";
import { results } from "./results.ts";
import { stateOf } from "./state.ts";
import css from "./styles.css";

const styles = new CSSStyleSheet();
styles.replaceSync(css);

export const workbench: Figure = {
  panels: ["bic", "points", "masters", "members", "filmstrip", "weights", "likelihood", "labels"],
  steps: "half-steps",
  controls,
  above: intake,
  below: results,
  styles,
  open: (view) => stateOf(view).openRun(view),
};
