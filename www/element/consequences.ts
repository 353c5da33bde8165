/** What follows from a reader's change of some settings. */

import { type Changes, isName } from "./settings.ts";
import type { View } from "./view.ts";

/** All the settings that must change, and what the player must do. A new run begins again, unless it should `stay`. */
export function consequences(
  changes: Changes,
  then: "restart" | "stay",
  { figure, settings, snapshot }: View,
  wasPlayed: boolean,
): { all: Changes; player: "pause" | "carryOn" | undefined } {
  const changed = Object.keys(changes)
    .filter(isName)
    .map((name) => settings.setting(name));
  const resets = changed.flatMap(({ resets = [] }) => resets.map((name) => [name, ""]));
  const all: Changes = { ...Object.fromEntries(resets), ...changes };
  if (!changed.some(({ refits }) => refits)) return { all, player: changes.step ? "pause" : undefined };

  // With no play button, a run that went back to its start would be stuck there.
  if (then === "restart" && (wasPlayed || settings.list("controls").includes("transport"))) {
    all.step = figure.steps === "half-steps" ? "0" : "";
    return { all, player: wasPlayed ? "carryOn" : undefined };
  }
  const { step = 0, lastStep = 0 } = snapshot ?? {};
  if (step > 0 && (step === lastStep || wasPlayed)) all.step = "end";
  return { all, player: "pause" };
}
