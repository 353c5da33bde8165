/** The menu of languages. The build writes its links. */

/** A page that is alone by design has none. */
export const menu = document.querySelector<HTMLDetailsElement>("#languages");
export const choices = [...(menu?.querySelectorAll("a") ?? [])];

/** `hashNow` gives the reader's place and settings, which mean the same in every language. */
export function offerLanguages(hashNow: () => string): void {
  if (!menu) return;
  // The click is the last moment. A link that is copied or opened in a new tab may have none.
  for (const type of ["toggle", "pointerdown", "click"])
    menu.addEventListener(type, () => {
      for (const link of choices) link.hash = hashNow();
    });
  addEventListener("pointerdown", ({ target }) => {
    if (!menu.contains(target as Node)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.stopPropagation();
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
