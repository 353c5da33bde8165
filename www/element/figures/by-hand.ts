import { check, typed } from "../controls.ts";
import type { Name } from "../public.ts";
import type { Changes } from "../settings.ts";
import type { Control, Figure } from "../view.ts";
import { worksheet } from "../worksheet.ts";

/** The lists of a start, in the order of the snapshot's. */
const START: Name[] = ["means", "variances", "weights"];

/** A start has been through the fit's own units, which leaves dust in its last digits. */
const plain = (value: number): number => Number(value.toPrecision(10));

/** Typing in one field keeps the others as they are shown, but for lists that a new number of means makes wrong. */
function field(name: Name): Control {
  return (view) => {
    const { start = [], points } = view.snapshot ?? {};
    const kept = (count: number): Changes => {
      // The snapshot can lag behind what was typed last, so it stands in only for lists that were never given.
      const given = (list: Name): string[] | undefined => view.element.getAttribute(list)?.split(/[\s,]+/);
      const means = given("means") ?? start[0]?.map(plain) ?? [];
      if (name === "means" && count !== means.length)
        return { k: "", variances: "", deviations: "", weights: "", uncovered: "" };
      const shown = start[1]?.length === means.length ? start[1].map(plain) : [];
      return { means: means.join(), variances: (given("variances") ?? shown).join(), uncovered: "" };
    };
    return typed(name, name === "points" ? points : start[START.indexOf(name)], kept)(view);
  };
}

export const byHand: Figure = {
  slide: { controls: ["formulas"] },
  panels: ["points"],
  steps: "half-steps",
  sideways: true,
  needs: () => "points",
  controls: {
    points: field("points"),
    start: (view) => START.map((name) => field(name)(view)),
    cover: check("cover", ({ text }) => text.cover),
  },
  formulas: worksheet,
};
