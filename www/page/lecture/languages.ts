/** A deck may have been handed out alone, so its menu offers only the languages that it finds. */

import { isPresent } from "../present.ts";
import { choices, menu, offerLanguages } from "../switch.ts";

async function look(): Promise<void> {
  await Promise.all(choices.map(async (link) => link.toggleAttribute("hidden", !(await isPresent(link.href)))));
  menu?.querySelector("#alone")?.toggleAttribute(
    "hidden",
    choices.some(({ hidden }) => !hidden),
  );
}

/** It looks only when asked, so that showing the deck needs no other file. */
export function offerOtherDecks(hashNow: () => string): void {
  for (const link of choices) link.hidden = true;
  menu?.addEventListener("toggle", () => menu?.open && look());
  offerLanguages(hashNow);
}
