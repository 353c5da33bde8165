import { check, typed } from "../controls.ts";
import type { Name } from "../public.ts";
import { text } from "../text.ts";
import type { Control, Figure } from "../view.ts";
import { worksheet } from "../worksheet.ts";

/** The lists of a start, in the order of the snapshot's. */
const START: Name[] = ["means", "variances", "weights"];

const start: Control = (view) => START.map((name, at) => typed(name, view.snapshot?.start?.[at])(view));

export const byHand: Figure = {
  slide: { controls: ["formulas"] },
  panels: ["points"],
  steps: "half-steps",
  sideways: true,
  needs: () => "points",
  controls: {
    points: (view) => typed("points", view.snapshot?.points)(view),
    start,
    cover: check("cover", () => text.cover),
  },
  formulas: worksheet,
};
